"""What `games` announces. It does not know who listens.

Each is sent inside the transaction that makes the change, so rows that a listener writes are
saved with the move or not at all. A listener must therefore touch nothing but the database.
"""

from django.dispatch import Signal

# `game`, `seats`: these seats have something new to decide, be it a challenge or a turn.
seats_awaited = Signal()

# `game`, `seats`: the game was played to its end, and each seat has its result.
game_finished = Signal()
