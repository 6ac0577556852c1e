"""A form for each format, which asks only what that format leaves to the host."""

from games.web.lobby.forms.presets import PRESETS
from games.web.lobby.forms.two_player import DuelForm

__all__ = ["PRESETS", "DuelForm"]
