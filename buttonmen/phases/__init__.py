"""The phases of a round: which moves a seat has in each, and what they do."""
