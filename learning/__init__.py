"""Learning by playing: lessons, and a campaign against the computer."""
