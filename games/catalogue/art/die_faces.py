"""What to draw for a die: the outline of its shape, its value, its size and its skill marks."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from buttonmen import order, wildcard
from buttonmen.dice import Die, DieRecipe
from buttonmen.die_properties import skills_of
from buttonmen.narration import die_name
from buttonmen.skills.assassin import ASSASSIN
from buttonmen.skills.deception import DECEPTION
from buttonmen.skills.focus import FOCUS
from buttonmen.skills.rush import RUSH
from buttonmen.skills.sleep import SLEEP
from buttonmen.skills.teleport import TELEPORT
from buttonmen.skills.turbo import TURBO
from buttonmen.skills.value import VALUE


class Shape(NamedTuple):
    """SVG paths in a square of 100."""

    outline: str
    facets: str = ""
    middle: int = 50  # the height at which a number looks centred


SHAPES = {
    2: Shape("M50 7a43 43 0 1 0 .01 0z", "M50 15a35 35 0 1 0 .01 0z"),
    4: Shape("M50 6 97 90H3z", middle=62),
    6: Shape("M18 10h64q8 0 8 8v64q0 8-8 8H18q-8 0-8-8V18q0-8 8-8z"),
    8: Shape("M50 3 96 50 50 97 4 50z", "M4 50 50 82l46-32M50 82v15", middle=48),
    10: Shape(
        "M50 3 95 46v14L50 97 5 60V46z",
        "M50 3 80 64 50 82 20 64zM5 60l15 4M95 60l-15 4M50 82v15",
        52,
    ),
    12: Shape(
        "M50 4 77 13l17 23v28L77 87 50 96 23 87 6 64V36l17-23z",
        "M50 16 82 40 70 78H30L18 40zM50 4v12M94 36 82 40M77 87l-7-9M23 87l7-9M6 36l12 4",
        51,
    ),
    20: Shape(
        "M50 3 91 26v48L50 97 9 74V26z",
        "M50 14 84 72H16zM50 3v11M9 26 50 14l41 12-7 46-34 25-34-25zM9 74l7-2M91 74l-7-2",
        52,
    ),
    30: Shape(
        "M36 5h28l23 17 9 28-9 28-23 17H36L13 78 4 50l9-28z",
        "M50 12 88 50 50 88 12 50zM36 5l14 7 14-7M36 95l14-7 14 7M4 50h8M88 50h8",
    ),
}
# For the sizes that no common solid has, and those not yet chosen.
GENERIC_SHAPE = Shape("M32 7h36l25 25v36L68 93H32L7 68V32z")
CARD_SHAPE = Shape("M26 4h48q8 0 8 8v76q0 8-8 8H26q-8 0-8-8V12q0-8 8-8z", "M26 12h48v76H26z")

_SCORING_SKILLS = {hook.skill for hook in (*order.WORTH, *order.SCORE)}


@dataclass(frozen=True)
class Face:
    """Everything that a template needs to draw one die."""

    shapes: list[Shape]  # two for a twin
    number: str
    caption: str
    marks: list[str]
    spoken: str  # for screen readers
    topics: list[str]  # help topics
    rolled: bool = False

    @property
    def is_size(self) -> bool:
        """Return True if the large number is the die's size, and not a rolled value."""
        return not self.rolled and self.number.isdigit()


def help_topics_of(die: Die | DieRecipe) -> list[str]:
    """Return the names of the help topics that explain this die."""
    skills = skills_of(die)
    if isinstance(die, Die):
        dizzied_by = FOCUS if FOCUS.on(die) or RUSH.on(die) else SLEEP
        skills += [dizzied_by] * die.dizzy + [TELEPORT] * die.swapped + [ASSASSIN] * die.halved
    else:
        skills += [order.SKILLS[code] for code in "".join(die.plasma)]
    return [*(["Wildcard"] * die.wild), *dict.fromkeys(skill.name for skill in skills)]


def face_of(die: Die | DieRecipe, rolled: bool) -> Face:
    """Return the face for a die in play, or for a die of a recipe."""
    if isinstance(die, DieRecipe):
        face = _unsized_face(die) if die.sizes else _unrolled_face(die.sized())
        spoken = f"Plasma {face.spoken}" if die.plasma else face.spoken
        return replace(face, marks=_skill_labels(die), topics=help_topics_of(die), spoken=spoken)
    if not rolled:
        return _unrolled_face(die)
    return replace(
        _unrolled_face(die),
        number=str(die.value),
        caption=wildcard.NAMES.get(die.value, "card") if die.wild else _caption(die),
        marks=_skill_labels(die) + ["Dizzy"] * die.dizzy + ["Swapped"] * die.swapped,
        spoken=f"{die_name(die)} showing {die.value}{', dizzy' * die.dizzy}",
        rolled=True,
    )


def scoring_skill_names(die: Die) -> list[str]:
    """Return the names of the skills that change what the die scores."""
    own = [skill.name for skill in skills_of(die) if skill in _SCORING_SKILLS]
    return own + [ASSASSIN.name] * die.halved


def captured_face(die: Die) -> Face:
    """Return the face for a captured die, showing only what decides its score."""
    names = [skill.name for skill in skills_of(die) if skill in _SCORING_SKILLS]
    marks = [mark for mark in _skill_labels(die) if mark.split()[0] in names]
    marks = [f"{mark} {die.value}" if mark == VALUE.name else mark for mark in marks]
    return replace(_unrolled_face(die), marks=marks + ["Halved"] * die.halved)


def _unrolled_face(die: Die) -> Face:
    """Return the face of a die that shows its size in place of a value."""
    if die.wild:
        shapes, number, caption = [CARD_SHAPE], wildcard.LETTER, "card"
    else:
        shapes = [SHAPES.get(size, GENERIC_SHAPE) for size in die.sides]
        number = "+".join(map(str, die.sides)) if len(die.sides) < 3 else str(die.size)
        caption = _caption(die) if len(die.sides) > 1 else "swing" if die.letter else ""
    return Face(shapes, number, caption, _skill_labels(die), die_name(die), help_topics_of(die))


def _unsized_face(die: DieRecipe) -> Face:
    """Return the face of a swing or option die whose size is not yet chosen."""
    caption = "option" if die.options else f"{die.sizes[0]}\N{EN DASH}{die.sizes[-1]}"
    skills = (order.SKILLS[code].name for code in die.skills)
    spoken = " ".join([*skills, die.form, "option die" if die.options else "swing die"])
    return Face([GENERIC_SHAPE] * max(len(die.halves), 1), die.form, caption, [], spoken, [])


def _caption(die: Die) -> str:
    """Return the die's size as a label, such as `d8` or `d4+d6`."""
    size = "+".join(f"d{size}" for size in die.sides)
    if len(die.sides) > 2:  # too long for one line, so it is given places to wrap
        return size.replace("+", "+\N{ZERO WIDTH SPACE}")
    if die.options and TURBO.on(die):
        return f"{size} of {'/'.join(map(str, die.options))}"
    return size


def _skill_labels(die: Die | DieRecipe) -> list[str]:
    """Return the names of the die's skills, with its worth after Deception."""
    return [
        f"{skill.name} {die.worth}" if skill is DECEPTION else skill.name
        for skill in skills_of(die)
    ]
