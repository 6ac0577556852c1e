"""What an attack has to say besides its dice: its pairs, its kind and its Turbo sizes."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen import Attack, IllegalMove, UnfinishedAttack
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.judge import judge
from buttonmen.attacks.power import strength
from buttonmen.narration import die_name
from games.table.decision import showing
from games.table.keys import Key, Keys

_NOTHING_ASKED = UnfinishedAttack("")


@dataclass(frozen=True)
class Questions:
    bout: Bout
    attack: Attack

    @property
    def rows(self) -> list[Keys]:
        """Answered or not, so that an answer stays on the page while the next is given."""
        return [*self.pairs, *self._kind(), *self._turbo()]

    @property
    def needs_fire(self) -> bool:
        return bool(self._asked(self.attack).fire)

    @property
    def pairs(self) -> list[Keys]:
        """Which Evil die takes which target. The strongest takes the highest to begin with."""
        own = [piece for piece in self.bout.own if piece.place in self.attack.attackers]
        theirs = [piece for piece in self.bout.theirs if piece.place in self.attack.targets]
        can_pair = all(any(kind.in_pairs for kind in piece.traits.attacks) for piece in own)
        if not can_pair or not len(own) == len(theirs) > 1:
            return []
        keys = [Key(str(piece.place), showing(piece.die)) for piece in theirs]
        by_strength = sorted(own, key=lambda piece: strength(piece.die))
        by_value = sorted(theirs, key=lambda piece: piece.die.value)
        match = {a.place: str(b.place) for a, b in zip(by_strength, by_value, strict=True)}
        return [
            Keys(
                f"pair-{place}",
                f"Die {place + 1}, the {showing(die)}, takes the",
                keys,
                match[place],
            )
            for place, die, _ in own
        ]

    def _kind(self) -> Iterator[Keys]:
        if kinds := self._asked(replace(self.attack, kind=None)).kinds:
            yield Keys("kind", "Kind of attack", [Key(kind, kind) for kind in kinds])

    def _turbo(self) -> Iterator[Keys]:
        for place, die in self._asked(replace(self.attack, turbo={})).turbo.items():
            now = next((size for size in die.sizes if die.resized(size) == die), None)
            legend = f"Next size for the {die_name(die)}"
            yield Keys.numbers(f"turbo-{place}", legend, die.sizes, now)

    def _asked(self, attack: Attack) -> UnfinishedAttack:
        try:
            judge(self.bout, attack)
        except UnfinishedAttack as unfinished:
            return unfinished
        except IllegalMove:
            pass
        return _NOTHING_ASKED
