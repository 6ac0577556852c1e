"""Events as plain sentences. They are made at display, so better wording reaches old games."""

from buttonmen.narration.dice import die_name
from buttonmen.narration.events import narrate

__all__ = ["die_name", "narrate"]
