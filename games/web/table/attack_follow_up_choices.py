"""The choices that an attack may need besides its dice: pairing, kind of attack, Turbo sizes."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen import Attack, IllegalMove, UnfinishedAttack
from buttonmen.attack_kinds.power import strength
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import validate_attack
from buttonmen.narration import die_name
from buttonmen.narration.dice import describe_die
from games.web.table.radio_rows import RadioOption, RadioRow

_NOTHING_MISSING = UnfinishedAttack("")


@dataclass(frozen=True)
class AttackQuestions:
    bout: AttackFinder
    attack: Attack

    @property
    def rows(self) -> list[RadioRow]:
        """Return a radio row for every choice, answered or not, so answers stay on the page."""
        return [*self.pairs, *self._kind_rows(), *self._turbo_rows()]

    @property
    def needs_fire(self) -> bool:
        """Return True if the attack is legal only with more help from Fire dice."""
        return bool(self._missing_choices(self.attack).fire)

    @property
    def pairs(self) -> list[RadioRow]:
        """Return rows to choose each attacker's target. By default, strongest takes highest."""
        own = [piece for piece in self.bout.own if piece.place in self.attack.attackers]
        theirs = [piece for piece in self.bout.theirs if piece.place in self.attack.targets]
        can_pair = all(any(kind.in_pairs for kind in piece.traits.attacks) for piece in own)
        if not can_pair or not len(own) == len(theirs) > 1:
            return []
        options = [RadioOption(str(piece.place), describe_die(piece.die)) for piece in theirs]
        by_strength = sorted(own, key=strength)
        by_value = sorted(theirs, key=lambda piece: piece.value)
        match = {a.place: str(b.place) for a, b in zip(by_strength, by_value, strict=True)}
        return [
            RadioRow(
                f"pair-{place}",
                f"Die {place + 1}, the {describe_die(die)}, takes the",
                options,
                match[place],
            )
            for place, die, *_ in own
        ]

    def _kind_rows(self) -> Iterator[RadioRow]:
        """Yield a radio row for the kind of attack, if the dice leave that open."""
        if kinds := self._missing_choices(replace(self.attack, kind=None)).kinds:
            yield RadioRow("kind", "Kind of attack", [RadioOption(kind, kind) for kind in kinds])

    def _turbo_rows(self) -> Iterator[RadioRow]:
        """Yield a radio row for the next size of each Turbo die in the attack."""
        for place, die in self._missing_choices(replace(self.attack, turbo={})).turbo.items():
            now = next((size for size in die.sizes if die.resized(size) == die), None)
            legend = f"Next size for the {die_name(die)}"
            yield RadioRow.numbers(f"turbo-{place}", legend, die.sizes, now)

    def _missing_choices(self, attack: Attack) -> UnfinishedAttack:
        """Return the error in which the rules list what the attack has yet to specify."""
        try:
            validate_attack(self.bout, attack)
        except UnfinishedAttack as unfinished:
            return unfinished
        except IllegalMove:
            pass
        return _NOTHING_MISSING
