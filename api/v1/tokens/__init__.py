"""Personal tokens, and the page on which a player keeps them."""
