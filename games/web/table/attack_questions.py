"""What an attack has to say besides its dice: its pairs, its kind and its Turbo sizes."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen import Attack, IllegalMove, UnfinishedAttack
from buttonmen.attack_kinds.power import strength
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import validate_attack
from buttonmen.narration import die_name
from games.web.table.phase_controls import describe_die
from games.web.table.radio_rows import RadioOption, RadioRow

_NOTHING_ASKED = UnfinishedAttack("")


@dataclass(frozen=True)
class AttackQuestions:
    bout: AttackFinder
    attack: Attack

    @property
    def rows(self) -> list[RadioRow]:
        """Answered or not, so that an answer stays on the page while the next is given."""
        return [*self.pairs, *self._kind(), *self._turbo()]

    @property
    def needs_fire(self) -> bool:
        return bool(self._asked(self.attack).fire)

    @property
    def pairs(self) -> list[RadioRow]:
        """Which Evil die takes which target. The strongest takes the highest to begin with."""
        own = [piece for piece in self.bout.own if piece.place in self.attack.attackers]
        theirs = [piece for piece in self.bout.theirs if piece.place in self.attack.targets]
        can_pair = all(any(kind.in_pairs for kind in piece.traits.attacks) for piece in own)
        if not can_pair or not len(own) == len(theirs) > 1:
            return []
        keys = [RadioOption(str(piece.place), describe_die(piece.die)) for piece in theirs]
        by_strength = sorted(own, key=lambda piece: strength(piece.die))
        by_value = sorted(theirs, key=lambda piece: piece.die.value)
        match = {a.place: str(b.place) for a, b in zip(by_strength, by_value, strict=True)}
        return [
            RadioRow(
                f"pair-{place}",
                f"Die {place + 1}, the {describe_die(die)}, takes the",
                keys,
                match[place],
            )
            for place, die, _ in own
        ]

    def _kind(self) -> Iterator[RadioRow]:
        if kinds := self._asked(replace(self.attack, kind=None)).kinds:
            yield RadioRow("kind", "Kind of attack", [RadioOption(kind, kind) for kind in kinds])

    def _turbo(self) -> Iterator[RadioRow]:
        for place, die in self._asked(replace(self.attack, turbo={})).turbo.items():
            now = next((size for size in die.sizes if die.resized(size) == die), None)
            legend = f"Next size for the {die_name(die)}"
            yield RadioRow.numbers(f"turbo-{place}", legend, die.sizes, now)

    def _asked(self, attack: Attack) -> UnfinishedAttack:
        try:
            validate_attack(self.bout, attack)
        except UnfinishedAttack as unfinished:
            return unfinished
        except IllegalMove:
            pass
        return _NOTHING_ASKED
