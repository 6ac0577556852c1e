"""Short lessons in which the player makes the move."""
