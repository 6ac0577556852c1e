"""`ButtonLimits`, which say what buttons a game allows, and the types of a choice of button."""

from typing import Final, Literal, Self

from django.db.models import Q

from buttonmen.base_struct import FrozenStruct
from buttonmen.order import ALL_SKILLS
from games.models.buttons import Button, ButtonQuerySet, ButtonSet

RANDOM: Final = "random"

# What a player asks to play.
ButtonPick = Button | Literal["random"]
# The same for one seat of any format, where it may be a whole collection.
ButtonChoice = ButtonPick | list[Button]

_SKILLS = {skill.name: skill for skill in ALL_SKILLS}


class ButtonLimits(FrozenStruct, frozen=True):
    """Restrictions on the buttons that a game allows. This is a value, not a Django model.

    With both `tournament_legal` and `originals`, a button may be of either kind.
    """

    set: int | None = None
    set_name: str = ""
    skill: str = ""
    tournament_legal: bool = False
    no_extra_skills: bool = False
    originals: bool = False  # our own fighters

    @classmethod
    def of(
        cls,
        only: ButtonSet | None,
        skill: str = "",
        tournament_legal: bool = False,
        originals: bool = False,
    ) -> Self:
        pk, name = (only.pk, only.name) if only else (None, "")
        return cls(pk, name, skill, tournament_legal, originals=originals)

    @property
    def kinds(self) -> str:
        """The kinds allowed, as in `tournament-legal or Port Dunnage`. Empty if any is."""
        kinds = ["tournament-legal"] * self.tournament_legal + ["Port Dunnage"] * self.originals
        return " or ".join(kinds)

    def narrow(self, buttons: ButtonQuerySet) -> ButtonQuerySet:
        """Keep those of the buttons that the limits allow."""
        if self.set is not None:
            buttons = buttons.filter(set=self.set)
        if self.skill:
            buttons = buttons.with_skill(_SKILLS[self.skill])
        if self.no_extra_skills:
            buttons = buttons.without_extra_skills()
        legal = Q(tournament_legal=True) if self.tournament_legal else Q()
        originals = Q(set__is_original=True) if self.originals else Q()
        return buttons.filter(legal | originals) if self.kinds else buttons

    def random_pool(self) -> ButtonQuerySet:
        """Return the buttons that a random draw chooses from, in a fixed order."""
        return self.narrow(Button.objects.for_random_draw()).select_related("set").order_by("pk")

    def __bool__(self) -> bool:
        return self != ButtonLimits()

    def __str__(self) -> str:
        """Describe them, as in `tournament-legal buttons from Soldiers with Poison dice`."""
        words = [self.kinds] * bool(self.kinds) + ["buttons"]
        words += [f"from {self.set_name}"] * bool(self.set_name)
        words += [f"with {self.skill} dice"] * bool(self.skill)
        words += ["with no skill that Buttonweavers lacks"] * self.no_extra_skills
        return " ".join(words)
