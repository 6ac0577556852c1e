"""Creating a game, seats, invitations and rematches."""
