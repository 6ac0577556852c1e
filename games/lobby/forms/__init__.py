"""A form for each format, which asks only what that format leaves to the host."""

from games.lobby.forms.bills import BILLS
from games.lobby.forms.for_two import DuelForm

__all__ = ["BILLS", "DuelForm"]
