"""A recipe's simulated win rate against tournament-legal buttons, as the workshop shows it."""
