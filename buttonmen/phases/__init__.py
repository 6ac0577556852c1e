"""A round, phase by phase: which moves a seat has, and what each does."""
