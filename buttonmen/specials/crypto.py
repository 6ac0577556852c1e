"""Crypto's special: one of five tricks in each round."""

from msgspec.structs import replace

from buttonmen.attack_state import AttackState
from buttonmen.dice import Die
from buttonmen.events import Answered, Changed, Event
from buttonmen.position import Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.skills import thief
from buttonmen.skills.null import NULL
from buttonmen.skills.trip import TRIP
from buttonmen.skills.warrior import WARRIOR
from buttonmen.specials.base import Special

CRYPTO = Special(
    "crypto",
    "In each round he uses one trick, and repeats none until he has used them all: he gains a (1); "
    "the first die that he loses scores nothing; he halves a die's opening value; he gives a die "
    "Trip; or his opponent shows their sizes before he chooses his.",
    rulings=(
        "The printed text says four tricks and lists five. We use all five.",
        "He must name one, in the open, before sizes are chosen. It lasts for that round.",
        "He picks the die to halve, or the die of his own that gains Trip, after the opening roll "
        "and before the initiative is given.",
        "Halving rounds up, and stops at the least that the die can show. It cannot be done to a "
        "Wildcard, or to a Warrior that is not yet in play.",
        "Of several opponents he can halve a die of the one in the ring, or else the next on his "
        "left, and all of them show their sizes first. Two who use that trick choose together.",
        "The die that scores nothing becomes Null as it is captured, so a theft does not use up "
        "that trick. Formats that keep no score leave it out.",
        "In a Battle Royale he has a trick only in the bout in which he comes in.",
    ),
    is_extra=True,
    acts_after_roll=True,
)

# The values of `Seat.trick`, which are stored.
EXTRA_DIE, SCORELESS_LOSS, HALVE, GIVE_TRIP, SEE_SIZES = "die", "null", "halve", "trip", "sizes"
_TRICKS = {  # the strongest first, which is what the computer takes when it sees no difference
    EXTRA_DIE: "an extra (1)",
    SCORELESS_LOSS: "no score for the first die lost",
    HALVE: "halving an opening value",
    GIVE_TRIP: "Trip for one die",
    SEE_SIZES: "seeing the opponent's sizes first",
}


class NameTrick(Asker):
    """Asks which trick he will use in this round."""

    name = CRYPTO.title

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        if not own.has_special(CRYPTO.key) or own.dice or own.left:
            return None
        options = tuple(Option(_TRICKS[trick]) for trick in _unused(position, seat))
        return Question(self.name, "Choose your trick for this round.", "Choose", options)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        own, unused = position.seats[seat], _unused(position, seat)
        trick = unused[picks[0]]
        log.append(Answered(seat, self.name, choice=trick))
        named = replace(
            own,
            trick=trick,
            tricks_used=(*own.tricks_used, trick) if len(unused) > 1 else (),
            added=(Die((1,)),) if trick == EXTRA_DIE else (),
            chooses_last=trick == SEE_SIZES,
        )
        return position.with_seat(seat, named)

    def describe(self, event: Answered) -> str:
        return f"chose {_TRICKS[event.choice]}"


def _unused(position: Position, seat: int) -> list[str]:
    """Return the tricks that the seat may choose from."""
    idle = () if position.rules.format == "duel" else (SCORELESS_LOSS,)
    return [each for each in _TRICKS if each not in (*position.seats[seat].tricks_used, *idle)]


class HalveDie(Asker):
    """Asks which die's opening value to halve."""

    name = "Crypto halving"

    def ask(self, position: Position, seat: int) -> Question | None:
        if position.seats[seat].trick != HALVE or not (places := _halvable(position, seat)):
            return None
        options = tuple(
            Option(f"{'your' if owner == seat else 'their'} {Option.for_rolled(die).label}")
            for owner, place in places
            for die in [position.seats[owner].dice[place]]
        )
        about = next((owner for owner, _ in places if owner != seat), None)
        return Question(self.name, "Halve the value of one die.", "Halve", options, about=about)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        owner, place = _halvable(position, seat)[picks[0]]
        dice = list(position.seats[owner].dice)
        die = dice[place]
        dice[place] = replace(die, value=max((die.value + 1) // 2, die.minimum))
        log.append(Answered(seat, self.name, sized=(die, dice[place]), choice=_whose(seat, owner)))
        return position.with_dice(owner, tuple(dice))

    def describe(self, event: Answered) -> str:
        before, after = event.sized
        whose = "an opposing" if event.choice == "theirs" else "their own"
        return f"turned {whose} {before.notation} from {before.value} to {after.value}"


def _whose(seat: int, owner: int) -> str:
    return "own" if owner == seat else "theirs"


def _halvable(position: Position, seat: int) -> list[tuple[int, int]]:
    """Return the seat and place of each die that may be halved, his own first."""
    rivals = [number for number in position.opponents(seat) if position.seats[number].dice]
    return [
        (owner, place)
        for owner in (seat, *rivals[:1])
        for place, die in enumerate(position.seats[owner].dice)
        if not (die.wild or WARRIOR.on(die))
    ]


class GiveTrip(Asker):
    """Asks which of his dice gains Trip."""

    name = "Crypto Trip"

    def ask(self, position: Position, seat: int) -> Question | None:
        own = position.seats[seat]
        options = tuple(Option.for_rolled(die) for die in own.dice if not TRIP.on(die))
        if own.trick != GIVE_TRIP or not options:
            return None
        return Question(self.name, "Choose the die that gains Trip.", "Choose", options)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        dice = list(position.seats[seat].dice)
        place = [at for at, die in enumerate(dice) if not TRIP.on(die)][picks[0]]
        die, dice[place] = dice[place], dice[place].gaining(TRIP.code)
        log.append(Changed(seat, die, (dice[place],), CRYPTO.title))
        return position.with_dice(seat, tuple(dice))


def nullify_first_loss(state: AttackState) -> None:
    """Make Null the first die that is lost by a seat which chose that trick."""
    if not (state.own.seat.trick or state.theirs.seat.trick) or state.kind is thief.ATTACK:
        return
    for loser, captor in ((state.theirs, state.own), (state.own, state.theirs)):
        earlier = captor.seat.captured
        taken = captor.captured[len(earlier) :]
        if loser.seat.trick == SCORELESS_LOSS and taken and not loser.seat.special_used:
            loser.seat = replace(loser.seat, special_used=True)
            if not NULL.on(die := taken[0]):
                nulled = die.gaining(NULL.code)
                captor.captured = (*earlier, nulled, *taken[1:])
                loser.log.append(Changed(loser.number, die, (nulled,), CRYPTO.title))


NAME_TRICK = NameTrick()
HALVE_DIE = HalveDie()
GIVE_DIE_TRIP = GiveTrip()
