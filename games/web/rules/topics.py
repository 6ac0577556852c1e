"""The topics of the rules reference: skills, kinds of dice, house rules and icons."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import slugify

from buttonmen import icons, wildcard
from buttonmen.catalogue import fold
from buttonmen.order import ALL_SKILLS
from buttonmen.recipes import MAX_TWIN_PARTS
from buttonmen.skill_definition import Skill


@dataclass(frozen=True)
class Topic:
    name: str
    code: str  # how a recipe writes it
    help: str
    notes: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    also_called: str = ""
    has_page: bool = False

    @property
    def slug(self) -> str:
        return slugify(self.name)

    def get_absolute_url(self) -> str:
        if self.has_page:
            return reverse("skill", args=[self.slug])
        return f"{reverse('rules')}#{self.slug}"

    def is_called(self, text: str) -> bool:
        """Return True if `text` is one of the topic's names, in any letter case."""
        return bool(text) and text.casefold() in (self.name.casefold(), self.also_called.casefold())

    def mentions(self, text: str) -> bool:
        """Return True if the topic's name, help, notes and rulings have every word of `text`."""
        content = " ".join([self.name, self.also_called, self.help, *self.notes, *self.rulings])
        return has_words(content, text)


def has_words(content: str, text: str) -> bool:
    """Return True if every word of `text` is somewhere in `content`, in any letter case."""
    folded = fold(content)
    return all(word in folded for word in fold(text).split())


def topic_of(skill: Skill) -> Topic:
    return Topic(
        skill.name, skill.code, skill.help, skill.notes, skill.rulings, skill.also_called, True
    )


SKILL_BY_SLUG = {slugify(skill.name): skill for skill in ALL_SKILLS}
SKILLS = tuple(map(topic_of, ALL_SKILLS))

SWING = Topic(
    "Swing",
    "(X)",
    "You choose its size, in secret, from the range of its letter. "
    "All your dice of one letter start at the same size.",
)
OPTION = Topic("Option", "(4/20)", "You choose one of its two sizes, in secret.")
TWIN = Topic(
    "Twin",
    "(8,12)",
    "Two dice that are rolled, used and captured as one. Their sizes and values are added.",
    notes=(
        "Either half can be a swing letter, as in (V,V) or (1,Y).",
        f"It can have up to {MAX_TWIN_PARTS} parts, as in (10,10,1).",
    ),
)
WILDCARD = Topic("Wildcard", f"({wildcard.LETTER})", wildcard.HELP, wildcard.NOTES)
KINDS_OF_DICE = (
    Topic("Plain", "(6)", "Has that many sides, from 0 to 99. A (0) always shows 0."),
    SWING,
    OPTION,
    TWIN,
    WILDCARD,
)

HOUSE_RULES = (
    Topic("Rounds to win", "", "From one to five. Three is usual."),
    Topic(
        "Casual play",
        "",
        "After every round, both players choose their swing, option and Plasma dice again, in "
        "secret. In tournament play, which is usual, only the loser does.",
        rulings=("A tied opening roll is rolled again with the same sizes.",),
    ),
    Topic(
        "First-move Rush",
        "",
        "A Rush die also acts as a Focus die, so you can turn it down to move first.",
    ),
    Topic(
        "Play with icons",
        "",
        "Sailor Moon and Tenchi Muyo! buttons use the icons that are printed on them, against "
        "each other.",
    ),
    Topic(
        "Resigning",
        "",
        "To surrender is to give up a round. To resign is to give up the game.",
        rulings=("You may resign at any time, even when it is not your turn.",),
    ),
)

ICONS = tuple(
    Topic(f"{icon.name} icon", "", icon.help, rulings=icon.rulings) for icon in icons.PLAYED
)

ALL = (*SKILLS, *KINDS_OF_DICE, *HOUSE_RULES, *ICONS)
