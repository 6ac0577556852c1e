"""The page on which a game is played: its views, its move form and its presenters."""
