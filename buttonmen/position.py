"""The state of a game: `Position`, with its seats, rules and phase.

A position holds all that affects future play, and nothing else: no log, clock or randomness.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from buttonmen.base_struct import FrozenStruct
from buttonmen.dice import Die, Recipe, Row


class Button(FrozenStruct, frozen=True):
    name: str
    recipe: str
    special: str = ""  # a rule of its own; never read off the name
    icon: str = ""  # likewise. It acts only with `Rules.icons`
    icon_uses: int | None = None  # in a game; None for no limit


class Rules(FrozenStruct, frozen=True):
    """What the players agreed before the game."""

    format: str = "duel"
    wins_needed: tuple[int, ...] = (3, 3)  # duel: rounds, by team
    rounds: int = 3  # tag-team and Fifth Wheel: the length of the match
    knockouts: int = 0  # royale: the game ends after so many in all; 0 for last standing
    regain: bool = False  # chaos: a player outside may regain dice
    punk: bool = False  # chaos: a player outside may punk
    casual: bool = False  # everyone chooses sizes again after every round, not only the loser
    first_move_rush: bool = False  # a Rush die also acts as a Focus die
    icons: bool = False  # the buttons' icons act

    @property
    def has_house_rules(self) -> bool:
        return self.casual or self.first_move_rush or self.icons

    @property
    def has_handicap(self) -> bool:
        return self.format == "duel" and len(set(self.wins_needed)) > 1


class Phase(StrEnum):
    NEW_ROUND = "new_round"  # `apply` never stops here
    AUXILIARY = "auxiliary"
    RESERVE = "reserve"
    QUESTION = "question"  # after a loss. Other phases can have questions too
    RING = "ring"
    BUTTON = "button"
    BEFORE_SIZES = "before_sizes"  # questions that are asked in every round, before sizes
    CHOOSE = "choose"
    BEFORE_ROLL = "before_roll"  # questions that are asked once the sizes are shown
    INITIATIVE = "initiative"
    ATTACK = "attack"
    MID_ROUND = "mid_round"  # questions that interrupt a round: see `Position.pause`
    OVER = "over"

    @property
    def is_rolled(self) -> bool:
        """True if a round's dice are on the table."""
        return self in (Phase.INITIATIVE, Phase.ATTACK, Phase.MID_ROUND)


class Seat(FrozenStruct, frozen=True):
    """One player's button and dice."""

    button: Button | None  # None while it has yet to pick from its bench
    team: int | None  # None for a seat that neither wins nor loses
    recipe: Recipe = ()
    lineup: Row = ()  # the dice at the sizes last revealed, from which each round starts
    secret: Row | None = None  # a lineup that is chosen but not yet revealed; () in others' views
    dice: Row = ()
    captured: Row = ()
    spent: Row = ()  # out of play, and scored by nobody
    lost: Row = ()  # where nothing is scored, the dice that were hit
    bench: tuple[Button, ...] = ()  # the rest of its collection
    pick: int | None = None  # its secret answer in the ring or button phase
    left: bool = False  # it has resigned
    drawn: tuple[int, ...] = ()  # the cards gone from its Wildcard deck
    barred: str = ""  # a kind of attack that it cannot make on its coming turn
    asked: tuple[str, ...] = ()  # the askers that it must answer before it does anything else
    selected: Recipe = ()  # the dice that it is picking in secret, until it has sized them
    answered: int = 0  # how often it has answered the first of `asked`
    special_used: bool = False  # its button's once-a-round special, this round
    removed: tuple[int, ...] = ()  # the places in `lineup` of dice that miss this round
    icon_used: int = 0  # how often its button's icon has been, this game
    icon_answered: bool = False  # its icon has no more to ask on this turn, or before this round
    guarded: tuple[int, ...] | None = None  # the place of the die, if any, that it named in secret
    brought_in: Recipe = ()  # the dice of `recipe` that came from Reserve, in a game with icons
    added: Row = ()  # dice that are not in `lineup`, and play in this round only
    chooses_last: bool = False  # it has yet to choose sizes, and will see the others' first
    trick: str = ""  # Crypto's, for this round
    tricks_used: tuple[str, ...] = ()
    early_roll: Row = ()  # an opening roll that is made in secret before the others
    early_dice: Row = ()  # the same dice, as their owner has set them

    @property
    def button_name(self) -> str:
        return self.button.name if self.button else ""

    @property
    def to_roll(self) -> Row:
        """The dice of `lineup` that this round starts with."""
        return tuple(die for at, die in enumerate(self.lineup) if at not in self.removed)

    @property
    def icon_uses_left(self) -> int | None:
        """How often its button's icon can still be used, or None if there is no limit."""
        uses = self.button.icon_uses if self.button else None
        return None if uses is None else uses - self.icon_used

    def has_special(self, key: str) -> bool:
        return self.button is not None and self.button.special == key

    def without_skill(self, code: str) -> Self:
        """Return the seat with this skill gone from its dice for the rest of the game."""
        return replace(
            self,
            recipe=tuple(die.losing(code) for die in self.recipe),
            lineup=tuple(die.losing(code) for die in self.lineup),
            dice=tuple(die.losing(code) for die in self.dice),
            lost=tuple(die.losing(code) for die in self.lost),
        )


class PausedTrip(FrozenStruct, frozen=True):
    """A Trip whose two dice have rolled, and are yet to be compared."""

    seat: int
    defender: int
    attacker: int  # a place in the seat's row
    target: int
    began: Die  # the attacker before the attack
    again: bool = False  # it has earned an extra turn


class Pause(FrozenStruct, frozen=True):
    """How a round goes on once the questions that interrupt it are answered."""

    phase: Phase
    to_act: tuple[int, ...]  # before the initiative is given, the seats that contend for it
    mover: int | None = None  # the seat whose turn has just ended
    attacked: bool = False  # that turn was an attack
    trip: PausedTrip | None = None

    @property
    def is_extra_turn(self) -> bool:
        """True if the seat whose turn has just ended has the next turn too."""
        return self.phase is Phase.ATTACK and self.to_act == (self.mover,)


class Position(FrozenStruct, frozen=True):
    """All that affects the future play of a game."""

    rules: Rules
    seats: tuple[Seat, ...]
    phase: Phase
    wins: tuple[int, ...]  # rounds, by team
    to_act: tuple[int, ...] = ()
    round: int = 1
    draws: int = 0
    losers: tuple[int, ...] = ()  # the seats that lost the last round
    initiative: int | None = None
    ring: tuple[int, ...] = (0, 1)  # the two seats that face each other; none until they are known
    turns: int = 0  # taken this round, where a format limits them
    passes: int = 0  # in a row
    ties: int = 0  # full initiative ties in a row
    last_scores: tuple[int, ...] | None = None  # half points, by seat; None if it was not scored
    winner: int | None = None  # the team that won the game
    pause: Pause | None = None

    @property
    def round_is_over(self) -> bool:
        """True straight after a round or the game has ended."""
        return self.phase in (Phase.NEW_ROUND, Phase.OVER)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_dice(self, number: int, dice: Row) -> Self:
        return self.with_seat(number, replace(self.seats[number], dice=dice))

    def with_pick(self, number: int, pick: int) -> Self:
        """Return the position with the seat's secret pick stored, and the seat no longer to act."""
        return self.with_seat(number, replace(self.seats[number], pick=pick)).not_awaiting(number)

    def not_awaiting(self, number: int) -> Self:
        """Return the position with the seat removed from `to_act`."""
        return replace(self, to_act=tuple(each for each in self.to_act if each != number))

    def with_in_ring(self, number: int, instead_of: int) -> Self:
        return replace(self, ring=tuple(number if n == instead_of else n for n in self.ring))

    def facing(self, number: int) -> int:
        """Return the seat that is in the ring with this one."""
        return sum(self.ring) - number

    def opponents(self, number: int) -> list[int]:
        """Return the seat's opponents: those in the ring, and then the rest from its left."""
        count, team = len(self.seats), self.seats[number].team
        from_left = ((number + step) % count for step in range(1, count))
        others = (n for n in from_left if self.seats[n].team not in (team, None))
        return sorted(others, key=lambda n: n not in self.ring)

    def members(self, team: int | None) -> tuple[int, ...]:
        """Return the seats of a team. A draw's winner, None, has no members."""
        if team is None:
            return ()
        return tuple(number for number, seat in enumerate(self.seats) if seat.team == team)

    def view_for(self, seats: Collection[int]) -> Self:
        """Return the position with all secrets hidden but those of `seats`.

        A spectator has no seats.
        """
        everyone = range(len(self.seats))
        view = self
        for number in set(everyone) - set(seats):
            seat = self.seats[number]
            if seat.secret is not None or seat.pick is not None or seat.selected:
                secret = None if seat.secret is None else ()
                view = view.with_seat(number, replace(seat, secret=secret, pick=None, selected=()))
            if seat.early_roll:
                hidden = replace(view.seats[number], early_roll=(), early_dice=())
                view = view.with_seat(number, hidden)
            if seat.guarded is not None:
                view = view.with_seat(number, replace(view.seats[number], guarded=None))
        if self.phase is Phase.AUXILIARY:
            # A refusal ends this phase, so to have answered would show that the answer was yes.
            to_act = tuple(n for n in everyone if n in self.to_act or n not in seats)
            view = replace(view, to_act=to_act)
        return view
