"""The pages, the banner and the WebSocket of a player who is looking for an opponent."""
