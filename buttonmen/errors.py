"""What the rules refuse. Every message is written to be shown to a player as it is."""


class RecipeError(ValueError):
    """A recipe that is malformed, or that breaks a limit."""


class IllegalMove(ValueError):
    """A move that the rules do not allow in this position."""
