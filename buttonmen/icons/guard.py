"""The Jurai and TMDF icons: a die that is guarded in secret cancels an attack on it."""

from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen.attack_kinds.base import AttackKind, ProposedAttack, borrowed_and_target
from buttonmen.events import AttackCancelled, Decided, Event
from buttonmen.icons.base import Icon, with_use_spent
from buttonmen.position import Phase, Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance

_HELP = (
    "Guards one die in secret. An attack on that die is cancelled, and the attacker must move "
    "again without the dice that made it."
)

JURAI = Icon(
    "jurai",
    "Jurai",
    _HELP,
    rulings=(
        "The die is named beforehand, so that no turn is interrupted. You name one, or none, "
        "before each opening roll, and may name another on each of your turns.",
        "Only a cancelled attack counts as a use. The guard then lifts until you name a die again.",
        "The dice that attacked are dizzy for that turn. Other dice may attack the same target, "
        "and a player who has no other attack passes.",
        "An attack on several dice is cancelled whole. It costs the attacker no use of an icon.",
        "A borrowed die is not attacked, and neither is one that is tagged or teleported.",
    ),
)

TMDF = Icon(
    "tmdf",
    "TMDF",
    _HELP,
    rulings=(
        "We have not found its printed rule. In the 2018 edition Tuxedo Mask seems to stop an "
        "attack twice a game, so it plays as Jurai does.",
    ),
)


@dataclass(frozen=True)
class Guard(Asker):
    """Asks which die to guard before the opening roll, and offers a change once a turn."""

    icon: Icon
    waits_for: Asker  # it may yet remove a die before the roll

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.icon.name)

    def ask(self, position: Position, seat: int) -> Question | None:
        if not self.icon.is_ready(position, seat):
            return None
        own, is_turn = position.seats[seat], position.phase is Phase.ATTACK
        if is_turn and own.icon_answered:
            return None
        if not is_turn and (own.guarded is not None or self._must_wait(position)):
            return None
        dice = own.dice or (() if is_turn else own.to_roll)
        if not dice:
            return None
        options = (
            Option.for_rolled(die) if own.dice else Option(die.notation, die) for die in dice
        )
        which = "another die instead" if own.guarded else "one die"
        return Question(
            self.name,
            f"You may guard {which}, in secret. {self.name} cancels the next attack on it.",
            "Guard",
            tuple(options),
            fewest=0,
            none_label="Guard none",
            advised=(max(range(len(dice)), key=lambda at: dice[at].size),),
            can_wait=own.guarded is not None,
        )

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        log.append(Decided(seat))
        is_turn = position.phase is Phase.ATTACK
        guarding = replace(position.seats[seat], guarded=picks, icon_answered=is_turn)
        return position.with_seat(seat, guarding)

    def _must_wait(self, position: Position) -> bool:
        return any(self.waits_for.ask(position, seat) for seat in range(len(position.seats)))


def cancel_if_guarded(
    position: Position,
    seats: tuple[int, int],
    proposed: ProposedAttack,
    kind: AttackKind,
    log: list[Event],
) -> Position | None:
    """Return the position after the defender's guard has cancelled a legal attack, or None.

    `seats` are the attacker and the defender.
    """
    (seat, defender), attack, targets = seats, proposed.attack, proposed.targets
    own, theirs = position.seats[seat], position.seats[defender]
    icon = next((each for each in (JURAI, TMDF) if each.is_ready(position, defender, seat)), None)
    attacked = [borrowed_and_target(targets)[1]] if kind.borrows else targets
    hit = next((each.die for each in attacked if (each.place,) == theirs.guarded), None)
    if icon is None or hit is None:
        return None
    attackers = tuple(own.dice[at] for at in sorted(attack.attackers))
    log.append(AttackCancelled(seat, defender, attackers, hit, icon.name))
    dice = (
        replace(d, dizzy=True) if at in attack.attackers else d for at, d in enumerate(own.dice)
    )
    position = position.with_dice(seat, tuple(dice))
    position = position.with_seat(defender, replace(theirs, guarded=None))
    return replace(with_use_spent(position, defender), passes=0)
