"""What finished games add up to: win rates, ratings, profiles and the fairness of the dice."""
