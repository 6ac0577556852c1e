"""What a lesson's file holds: a lesson, its steps and their goals.

`docs/developers/lessons.md` describes each field.
"""

import zlib
from typing import Annotated, Literal

import msgspec
from django.urls import reverse
from msgspec import Meta, Struct

# The limits keep a step on one screen of a phone.
Title = Annotated[str, Meta(min_length=1, max_length=20)]
Task = Annotated[str, Meta(min_length=1, max_length=36)]
Text = Annotated[str, Meta(min_length=1, max_length=140)]
MAX_DICE = 5


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """Conditions that a move must all meet, and what to say if it does not."""

    missed: Text
    targets: str = ""
    uses: str = ""
    keeps: str = ""
    attack: str = ""
    size: tuple[int, int] | None = None
    plays_with: str = ""
    leads: bool = False
    goes_first: bool = False
    names_first: bool = False


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One position, in which the player makes one move."""

    text: Text
    task: Task
    yours: str
    theirs: str
    success: Text
    reminder: Annotated[str, Meta(max_length=50)] = ""
    phase: Literal["attack", "initiative", "opening", "choose", "reserve", "auxiliary"] = "attack"
    you_took: str = ""
    they_took: str = ""
    shows_score: bool = False
    rolls: tuple[int, ...] = ()
    goals: tuple[Goal, ...] = ()

    @property
    def is_question(self) -> bool:
        """Return True if the player says who goes first, and makes no move."""
        return self.phase == "opening"

    @property
    def version(self) -> int:
        """Return a number that changes when the step's dice do, for its form to send back."""
        return zlib.crc32(msgspec.json.encode([self.phase, self.yours, self.theirs])) % 10**9


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    slug: str  # from the name of its file
    is_basic: bool  # from the name of its folder
    title: Title
    summary: Text
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=6)]

    def get_absolute_url(self) -> str:
        return reverse("learning:lesson", args=[self.slug])

    def step_url(self, number: int) -> str:
        """Return the address of a step. They are numbered from 1."""
        if number == 1:
            return self.get_absolute_url()
        return reverse("learning:lesson_step", args=[self.slug, number])
