"""Exporting a player's data, and the pages for exporting it and deleting the account."""
