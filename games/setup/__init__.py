"""Setting a game up: creating it, filling its seats, invitations and rematches."""
