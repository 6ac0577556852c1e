"""The new-game forms: one for each format, asking only for that format's settings."""

from games.web.lobby.forms.presets import PRESETS
from games.web.lobby.forms.two_player import DuelForm

__all__ = ["PRESETS", "DuelForm"]
