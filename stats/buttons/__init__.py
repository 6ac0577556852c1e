"""Pages of button statistics: win rates, match-ups, sets and skills."""
