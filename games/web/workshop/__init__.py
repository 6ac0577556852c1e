"""The workshop's pages, where players make buttons of their own."""
