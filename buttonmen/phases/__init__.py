"""A round, phase by phase. Each phase in which players act has `moves` and `act`."""
