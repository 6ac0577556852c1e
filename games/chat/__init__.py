"""What players say to each other during and after a game."""
