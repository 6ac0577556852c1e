"""The controls for a turn, and the further questions that an attack can raise."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from buttonmen import Attack, IllegalMove, Teleport, UnfinishedAttack
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.judge import judge
from buttonmen.attacks.power import strength
from buttonmen.narration import die_name
from buttonmen.phases.turns import bout_of, other_moves
from buttonmen.words import listed
from games.errors import Refused
from games.table.decision import Decision, showing, turn_down_keys
from games.table.forms import read_attack
from games.table.keys import Key, Keys

_NOTHING_ASKED = UnfinishedAttack("")


class TurnDecision(Decision):
    picks_dice = True

    @cached_property
    def bout(self) -> Bout:
        return bout_of(self.position, self.number)

    @cached_property
    def kinds(self) -> str:
        """The kinds of attack that are on, in words."""
        names = dict.fromkeys(kind.name for kind in self.bout.kinds())
        return listed(names, "or") if names else ""

    @cached_property
    def can_pass(self) -> bool:
        return not self.bout.must_attack()

    @cached_property
    def can_teleport(self) -> bool:
        return any(isinstance(move, Teleport) for move in other_moves(self.bout))

    @cached_property
    def takes_several_targets(self) -> bool:
        own, theirs = self.bout.own, self.bout.theirs
        kinds = {kind for piece in own for kind in piece.traits.attacks}
        return any(
            (kind.fits(1, 2) or kind.in_pairs) and kind.at_hand(own, theirs) for kind in kinds
        )

    @cached_property
    def fire_rows(self) -> list[Keys]:
        return self._as_sent(turn_down_keys("fire", d.place, d.die) for d in self.bout.donors)

    @property
    def is_using_fire(self) -> bool:
        turned = (row.chosen != row.keys[-1].value for row in self.fire_rows)
        return any(turned) or bool(self._attack and self._asked(self._attack).fire)

    @cached_property
    def questions(self) -> list[Keys]:
        """All that the attack just sent had to say besides its dice, answered or not."""
        if self._attack is None:
            return []
        attack = self._attack
        return self._as_sent([*self.pair_rows, *self._kinds(attack), *self._turbo(attack)])

    @cached_property
    def pair_rows(self) -> list[Keys]:
        """Which Evil die takes which target. The strongest takes the highest to begin with."""
        if self._attack is None or not len(self._attack.attackers) == len(self._attack.targets) > 1:
            return []
        own = [piece for piece in self.bout.own if piece.place in self._attack.attackers]
        theirs = [piece for piece in self.bout.theirs if piece.place in self._picked_targets]
        if len(own) != len(theirs) or not all(
            any(kind.in_pairs for kind in piece.traits.attacks) for piece in own
        ):
            return []
        keys = [Key(str(piece.place), showing(piece.die)) for piece in theirs]
        by_strength = sorted(own, key=lambda piece: strength(piece.die))
        by_value = sorted(theirs, key=lambda piece: piece.die.value)
        match = {a.place: str(b.place) for a, b in zip(by_strength, by_value, strict=True)}
        return [
            Keys(f"pair-{place}", f"The {showing(die)} takes the", keys, match[place])
            for place, die, _ in own
        ]

    @property
    def _picked_targets(self) -> list[int]:
        return [int(place) for place in self.sent.getlist("targets")]

    def _kinds(self, attack: Attack) -> Iterator[Keys]:
        if kinds := self._asked(replace(attack, kind=None)).kinds:
            yield Keys("kind", "Kind of attack", [Key(kind, kind) for kind in kinds])

    def _turbo(self, attack: Attack) -> Iterator[Keys]:
        for place, die in self._asked(replace(attack, turbo={})).turbo.items():
            now = next((size for size in die.sizes if die.resized(size) == die), None)
            yield Keys.numbers(
                f"turbo-{place}", f"Next size for the {die_name(die)}", die.sizes, now
            )

    @cached_property
    def _attack(self) -> Attack | None:
        try:
            return read_attack(self.sent) if self.sent.get("move") == "attack" else None
        except Refused:
            return None

    def _asked(self, attack: Attack) -> UnfinishedAttack:
        try:
            judge(self.bout, attack)
        except UnfinishedAttack as unfinished:
            return unfinished
        except IllegalMove:
            pass
        return _NOTHING_ASKED
