"""Events and moves as sentences. They are made at display, so better wording reaches old games."""

from buttonmen.narration.dice import die_name
from buttonmen.narration.events import narrate
from buttonmen.narration.moves import describe_move

__all__ = ["describe_move", "die_name", "narrate"]
