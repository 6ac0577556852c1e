"""Tags for the panels that the pages of `games` show."""
