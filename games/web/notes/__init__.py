"""The panel and the page in which a player keeps private notes on a game."""
