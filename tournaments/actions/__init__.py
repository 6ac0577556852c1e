"""Every change that a person makes to a tournament.

Each function either completes or raises `Refused`, and is harmless to repeat.
"""

from tournaments.actions.entering import change_buttons, decline, enter
from tournaments.actions.leaving import leave, remove, withdraw
from tournaments.actions.organising import cancel, create, invite, start
from tournaments.actions.posting import post_about

__all__ = [
    "cancel",
    "change_buttons",
    "create",
    "decline",
    "enter",
    "invite",
    "leave",
    "post_about",
    "remove",
    "start",
    "withdraw",
]
