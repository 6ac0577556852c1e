"""The page that tests whether the site's dice are fair."""
