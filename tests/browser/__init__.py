"""A package, so that Playwright can be stopped when its last test here has run."""
