"""The `Skill` class that defines a die skill, and the hooks through which it acts."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.dice import Die, DieRecipe

F = TypeVar("F", bound=Callable[..., object], covariant=True)
Rule = TypeVar("Rule", bound=Callable[..., object])

# Why a die may not take part in a kind of attack, in a player's words. None if it may.
AttackRestriction = Callable[[Die, AttackKind], str | None]


@dataclass(frozen=True, eq=False)
class Skill:
    """A die skill: its code, its help text, and those of its rules whose order does not matter."""

    code: str
    name: str
    help: str
    notes: tuple[str, ...] = ()  # the fine print, and how it meets other skills
    rulings: tuple[str, ...] = ()  # what we decided where the sources are silent
    also_called: str = ""

    counts_for_initiative: bool = True
    sits_out: bool = False  # the die is not rolled at all
    optional: bool = False  # attacking with it is never compulsory, and one at most may attack
    may_escape: bool = False  # a roll decides whether an attack on it captures it
    needs_size: bool = False  # an attack that involves it may have to name sizes
    help_amounts: Callable[[Die], Collection[int]] = lambda die: ()  # help for another die's attack
    grants: Callable[[Die], Collection[type[AttackKind]]] = lambda die: ()
    bars_attacker: AttackRestriction = lambda die, kind: None  # a bar beats a grant
    bars_target: AttackRestriction = lambda die, kind: None
    attacked_last: str = ""  # why it is safe while another die can be attacked
    recipe_error: Callable[[DieRecipe], str | None] = lambda die: None  # why no such die can exist

    hooks: list[object] = field(default_factory=list, repr=False)

    def on(self, die: Die | DieRecipe) -> bool:
        """Return True if the die has this skill."""
        return self.code in die.skills

    def hook(self, rule: Rule) -> "Hook[Rule]":
        """Decorate a rule whose order matters. It acts only from a row in `buttonmen.order`."""
        hook = Hook(self, rule)
        self.hooks.append(hook)
        return hook


@dataclass(frozen=True)
class Hook(Generic[F]):
    """One of a skill's rules, to be listed in a table of `buttonmen.order`."""

    skill: Skill
    run: F


def forbid_kind(kind_name: str, reason: str) -> AttackRestriction:
    """Return a restriction that forbids the named kind of attack, for this reason."""
    return lambda die, kind: reason if kind.counts_as == kind_name else None
