"""The analysis board: any position of a duel, and the chance that each move gives."""
