"""How to play, and the reference that is made from the core's own help text."""
