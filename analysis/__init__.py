"""What the computer makes of a finished game, a position or a match-up."""
