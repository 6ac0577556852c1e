"""The analysis board: type any position of a duel, and see each move's chance of winning."""
