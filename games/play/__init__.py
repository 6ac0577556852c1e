"""Playing a game: the move transaction, saving a change, deadlines and live updates."""
