"""The Django admin's pages for buttons, sets and games."""

from games.admin import buttons, game_records
from games.admin.game_records import RecordAdmin

__all__ = ["RecordAdmin", "buttons", "game_records"]
