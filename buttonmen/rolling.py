"""Rolling and rerolling dice. `buttonmen.order.REROLL` lists the skills that affect it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from buttonmen import wildcard
from buttonmen.dice import CRAPS_DIE, CRAPS_ROLL, SHAMROCK_FACES, Die
from buttonmen.randomness import Chance, DrawReason, all_outcomes
from buttonmen.skill_definition import Hook, Skill

DieChange = Hook[Callable[[Die, Chance], Die]]


@dataclass(frozen=True)
class RerollRules:
    """The skills that affect a reroll, grouped by what they do."""

    stay: tuple[Skill, ...]  # a die with one of these keeps its size and value
    redraw: tuple[DieChange, ...]  # give it a size at random
    step: tuple[DieChange, ...]  # grow or shrink it from its present size
    show_size: tuple[Skill, ...]  # a die with one of these always rolls its highest
    after: tuple[DieChange, ...]  # change its skills once it has its new value

    def stays(self, die: Die) -> Skill | None:
        """Return the skill that keeps the die from rerolling, if any."""
        return next((skill for skill in self.stay if skill.on(die)), None)

    def shows_size(self, die: Die) -> bool:
        """Return True if the die always rolls its highest value."""
        return any(skill.on(die) for skill in self.show_size)

    def resizers(self, die: Die, redraw: bool = True) -> list[DieChange]:
        """Return the hooks that resize the die before a reroll, in order."""
        hooks = (*self.redraw, *self.step) if redraw else self.step
        return [hook for hook in hooks if hook.skill.on(die) and not die.wild]

    def reach(self, die: Die) -> tuple[int, int]:
        """Return the lowest and highest values that a reroll could show."""
        if self.stays(die):
            return die.value, die.value
        smallest = largest = die
        for hook in self.resizers(die):
            # Resizing preserves the order of sizes, so only the two extremes matter.
            smallest = min(all_outcomes(partial(hook.run, smallest)), key=lambda end: end.size)
            largest = max(all_outcomes(partial(hook.run, largest)), key=lambda end: end.size)
        return smallest.size if self.shows_size(die) else smallest.minimum, largest.size


class DieRoller:
    """Rolls one player's dice, and keeps track of that player's Wildcard deck."""

    def __init__(self, reroll: RerollRules, chance: Chance, drawn: tuple[int, ...]) -> None:
        self.reroll, self.chance, self.drawn = reroll, chance, drawn

    def roll(self, die: Die, why: DrawReason) -> Die:
        """Return the die with a new value, and with any skill that a roll gives it."""
        die = self._with_new_value(die, why)
        if die.skills:
            for hook in self.reroll.after:
                if hook.skill.on(die):
                    die = hook.run(die, self.chance)
        return die

    def _with_new_value(self, die: Die, why: DrawReason) -> Die:
        """Return the die with a new value.

        Each part of a twin rolls by itself, and a size of 0 shows 0.
        """
        if die.skills and self.reroll.shows_size(die):
            return self.set(die, die.size)
        if die.wild:
            return replace(die, value=self._draw())
        if die.special and die.is_shamrock:
            rolled = self.chance.pick(range(1, len(SHAMROCK_FACES) + 1), why)
            return replace(die, value=SHAMROCK_FACES[rolled - 1])
        value = 0
        for size in die.sides:
            if size:
                value += self.chance.pick(range(1, size + 1), why)
        if die.special == CRAPS_DIE:
            return replace(die, value=value, undecided=value == CRAPS_ROLL)
        return replace(die, value=value)

    def set(self, die: Die, value: int) -> Die:
        """Return the die showing `value`.

        A Wildcard uses up cards until the value turns up, which the next deck guarantees.
        """
        while die.wild and self._draw() != value:
            pass
        return replace(die, value=value)

    def _draw(self) -> int:
        """Take a card from the Wildcard deck, refilling it if empty, and return its value."""
        if not wildcard.cards_left(self.drawn):
            self.drawn = ()
        card = self.chance.pick(wildcard.cards_left(self.drawn), DrawReason.CARD)
        self.drawn = tuple(sorted((*self.drawn, card)))
        return card
