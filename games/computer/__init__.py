"""The computer as an opponent: starting a game with it, its moves and its advice."""
