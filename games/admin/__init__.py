from games.admin import buttons, records
from games.admin.records import RecordAdmin

__all__ = ["RecordAdmin", "buttons", "records"]
