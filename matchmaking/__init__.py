"""Find me an opponent: pairs players who ask for a duel, and gives them fair buttons."""
