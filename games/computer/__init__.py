"""The computer as an opponent: its seats, its moves, its advice, and where it thinks."""
