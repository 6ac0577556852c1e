"""Computer analysis: reviews of finished games, the analysis board and the match-up lab."""
