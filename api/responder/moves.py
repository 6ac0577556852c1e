"""What all moves share, and those that come before a round's first turn."""

from typing import Literal

from django.db import transaction

from api import call_limit
from api.responder import game_lookup
from api.responder.arguments import Arguments, Number
from api.responder.caller_and_reply import Caller, Reply
from buttonmen import Action, Auxiliary, Choose, Decline, Focus, Reserve, TakeChance, narrate
from buttonmen.die_properties import in_play
from buttonmen.skills.auxiliary import AUXILIARY
from games.errors import Refused
from games.play.moves import make_move_locked


class GameArguments(Arguments, frozen=True):
    game: Number


class TimestampedArguments(GameArguments, frozen=True):
    round_number: Number
    timestamp: Number


class DieValueArguments(TimestampedArguments, frozen=True, kw_only=True):
    die_idx_array: list[Number] = []
    die_value_array: list[Number | str] = []  # for a Chance die, clients send a word

    @property
    def new_values(self) -> dict[int, int]:
        places = self.die_idx_array
        values = [value for value in self.die_value_array if isinstance(value, int)]
        if not len(set(places)) == len(places) == len(values) == len(self.die_value_array):
            raise Refused("Name each die once, with a number for its new value.")
        return dict(zip(places, values, strict=True))


class SizeArguments(TimestampedArguments, frozen=True):
    swing_value_array: dict[str, Number] = {}
    option_value_array: dict[int, Number] = {}


class AddDieArguments(GameArguments, frozen=True):
    action: Literal["add", "decline"]
    die_idx: Number | None = None


class InitiativeArguments(DieValueArguments, frozen=True):
    action: Literal["chance", "focus", "decline"]


class MoveContext:
    """The caller at a locked game, which is in this state and awaits them."""

    def __init__(self, caller: Caller, asked: GameArguments, state: str) -> None:
        self.player = caller.player
        self.game = game = game_lookup.lock_game(asked.game, self.player)
        self.seat = game_lookup.own_seat(game, self.player)
        view = game.view_for([self.seat])
        if (actual := game_lookup.state_of(game, view)) != state:
            raise Refused(f"That move is for {state}, and this game is in {actual}.")
        if not self.seat.is_awaited:
            raise Refused("It is not your turn.")
        assert view
        self.view, self.own = view, view.seats[self.seat.number]
        if isinstance(asked, TimestampedArguments):
            self._check_stamp(asked)

    def _check_stamp(self, asked: TimestampedArguments) -> None:
        # Both players may be choosing sizes, and the first to answer must not spoil the other's.
        is_current = isinstance(
            asked, SizeArguments
        ) or asked.timestamp == game_lookup.timestamp_of(self.game)
        if asked.round_number != self.view.round or not is_current:
            raise Refused("The game has moved on since you loaded it, so nothing was played.")

    def make(self, action: Action) -> str:
        """Gives what happened, in words."""
        events = make_move_locked(
            self.game, self.player, self.seat.number, self.game.version, action
        )
        call_limit.refund_for_move(self.player)
        names = self.game.seat_names()
        return " ".join(narrate(event, names) for event in events) or "Your answer is noted."


@transaction.atomic
def choose_sizes(caller: Caller, asked: SizeArguments) -> Reply:
    mover, options = MoveContext(caller, asked, "SPECIFY_DICE"), asked.option_value_array
    places = [place for place, die in enumerate(in_play(mover.own.recipe)) if die.options]
    if sorted(options) != places:
        raise Refused(f"Give a size for exactly these option dice: {places}.")
    choice = Choose(asked.swing_value_array, tuple(options[place] for place in places))
    return Reply(True, mover.make(choice))


@transaction.atomic
def answer_auxiliary(caller: Caller, asked: AddDieArguments) -> Reply:
    mover, accepts = MoveContext(caller, asked, "CHOOSE_AUXILIARY_DICE"), asked.action == "add"
    places = [place for place, die in enumerate(mover.own.recipe) if AUXILIARY.on(die)]
    if accepts and asked.die_idx not in places:
        raise Refused("dieIdx must name your Auxiliary die.")
    return Reply(True, mover.make(Auxiliary(accepts)))


@transaction.atomic
def answer_reserve(caller: Caller, asked: AddDieArguments) -> Reply:
    mover, adds = MoveContext(caller, asked, "CHOOSE_RESERVE_DICE"), asked.action == "add"
    if adds and asked.die_idx is None:
        raise Refused("dieIdx must name one of your Reserve dice.")
    return Reply(True, mover.make(Reserve(asked.die_idx if adds else None)))


@transaction.atomic
def answer_initiative(caller: Caller, asked: InitiativeArguments) -> Reply:
    mover = MoveContext(caller, asked, "REACT_TO_INITIATIVE")
    story = mover.make(_initiative_action(asked))
    after = mover.game.view_for([])
    assert after
    return Reply({"gainedInitiative": after.initiative == mover.seat.number}, story)


def _initiative_action(asked: InitiativeArguments) -> Action:
    match asked.action, asked.die_idx_array:
        case "focus", _:
            return Focus(asked.new_values)
        case "chance", [place]:
            return TakeChance(place)
        case "chance", _:
            raise Refused("Name exactly one Chance die.")
    return Decline()
