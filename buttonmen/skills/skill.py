"""What a skill is made of."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from buttonmen.attacks.kind import AttackKind
from buttonmen.dice import Die

F = TypeVar("F", bound=Callable[..., object])


def _nothing(die: Die) -> Collection[AttackKind]:
    return ()


def _no_objection(die: Die, kind: AttackKind) -> str | None:
    return None


@dataclass(frozen=True, eq=False)
class Skill:
    """A skill's code and help, and its answers to the questions whose order does not matter.

    A bar beats a grant, and gives its reason in a player's words.
    """

    code: str
    name: str
    help: str
    counts_for_initiative: bool = True
    grants: Callable[[Die], Collection[AttackKind]] = _nothing
    bars_attacker: Callable[[Die, AttackKind], str | None] = _no_objection
    hooks: list[object] = field(default_factory=list, repr=False)

    def on(self, die: Die) -> bool:
        return self.code in die.skills

    def hook(self, function: F) -> "Hook[F]":
        """Marks a rule whose order matters. It acts only from a row in `buttonmen.order`."""
        hook = Hook(self, function)
        self.hooks.append(hook)
        return hook


@dataclass(frozen=True)
class Hook(Generic[F]):
    skill: Skill
    run: F
