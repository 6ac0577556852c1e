"""The `Special` class, which defines a button's special rule."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.dice import Die, DieRecipe, Row
from buttonmen.randomness import Chance


@dataclass(frozen=True)
class Special:
    """A rule that belongs to a button. Only a die that it marks can take it elsewhere."""

    key: str  # as `Button.special` holds it
    help: str

    generate: Callable[[Chance], str] | None = None  # makes its recipe, once for a game
    copies: bool = False  # takes its opponent's recipe
    shrinks_copy: bool = False  # and makes each fixed die of it one size smaller
    fallback_recipe: str = ""  # what it plays if there is no recipe to copy
    adds: Mapping[str, str] = field(default_factory=dict)  # a die, by the opponent's special
    moves_last: bool = False
    again_after: str = ""  # a kind of attack that earns an extra turn, and is barred in that turn
    marks_die: Callable[[Die], bool] = lambda die: False  # gives it this key as `Die.special`
    skill_attack: AttackKind | None = None  # open to each die that can join a Skill attack
    never_makes: dict[str, str] = field(default_factory=dict)  # the reason, by kind of attack
    never_suffers: dict[str, str] = field(default_factory=dict)
    refuses_sizes: Callable[[Mapping[str, int], Row], str | None] = lambda swing, dice: None
    refuses_die: Callable[[DieRecipe], str | None] = lambda die: None

    rulings: tuple[str, ...] = ()  # what we decided where the sources are silent
    is_extra: bool = False  # Buttonweavers lacks it, so its protocol leaves the button out
    acts_on_turn: bool = False  # it has a row in `order.ON_TURN`
    acts_after_roll: bool = False  # it asks a question or changes a capture once dice are rolled

    @property
    def title(self) -> str:
        """Its key as a heading, such as "Ashley Jay"."""
        return self.key.replace("-", " ").title()

    @property
    def makes_recipe(self) -> bool:
        return self.copies or self.generate is not None

    @property
    def acts_in_round(self) -> bool:
        """True if it can affect a round whose dice are rolled."""
        attacks = self.skill_attack or self.again_after or self.never_makes or self.never_suffers
        return bool(attacks or self.acts_on_turn or self.acts_after_roll)

    def extra_dice(self, opponents: Sequence[str]) -> list[str]:
        """Return the dice that the button gains against opponents with these specials."""
        return [die for special, die in self.adds.items() if special in opponents]
