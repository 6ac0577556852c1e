"""Statistics from finished games: win rates, ratings, profiles and the fairness of the dice."""
