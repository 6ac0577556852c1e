"""The checks shared by every move call, and the calls that come before a round's first turn."""

from typing import Literal

from django.db import transaction

from api import call_limit
from api.responder import game_fields, game_lookup
from api.responder.arguments import Arguments, Number
from api.responder.caller_and_reply import Caller, Reply
from buttonmen import Action, Auxiliary, Choose, Decline, Focus, Reserve, TakeChance, narrate
from buttonmen.die_properties import in_play
from buttonmen.skills.auxiliary import AUXILIARY
from games import terms_and_seat_names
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
        """Return the new value of each named die, by its index."""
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
    """A locked game and the caller's seat, checked to be in `state` and awaiting the caller."""

    def __init__(self, caller: Caller, args: GameArguments, state: str) -> None:
        self.player = caller.player
        self.game = game = game_lookup.lock_game(args.game, self.player)
        self.seat = game_lookup.own_seat(game, self.player)
        view = game.view_for([self.seat])
        if (actual := game_fields.state_of(game, view)) != state:
            raise Refused(f"That move is for {state}, and this game is in {actual}.")
        if not self.seat.is_awaited:
            raise Refused("It is not your turn.")
        assert view
        self.view, self.own = view, view.seats[self.seat.number]
        if isinstance(args, TimestampedArguments):
            self._check_timestamp(args)

    def _check_timestamp(self, args: TimestampedArguments) -> None:
        """Raise `Refused` if the move was sent for an earlier round or turn."""
        # Both players may be choosing sizes, and the first answer must not make the second stale.
        is_current = isinstance(
            args, SizeArguments
        ) or args.timestamp in game_fields.current_timestamps(self.game, self.seat)
        if args.round_number != self.view.round or not is_current:
            raise Refused("The game has moved on since you loaded it, so nothing was played.")

    def play(self, action: Action) -> str:
        """Play the action, and return a description of what happened."""
        events = make_move_locked(
            self.game, self.player, self.seat.number, self.game.version, action
        )
        call_limit.refund_for_move(self.player)
        names = terms_and_seat_names.seat_names(self.game)
        return " ".join(narrate(event, names) for event in events) or "Your answer is noted."


@transaction.atomic
def choose_sizes(caller: Caller, args: SizeArguments) -> Reply:
    """Handle submitDieValues: choose the sizes of swing and option dice."""
    context, options = MoveContext(caller, args, "SPECIFY_DICE"), args.option_value_array
    places = [place for place, die in enumerate(in_play(context.own.recipe)) if die.options]
    if sorted(options) != places:
        raise Refused(f"Give a size for exactly these option dice: {places}.")
    choice = Choose(args.swing_value_array, tuple(options[place] for place in places))
    return Reply(True, context.play(choice))


@transaction.atomic
def answer_auxiliary(caller: Caller, args: AddDieArguments) -> Reply:
    """Handle reactToAuxiliary: accept or decline the Auxiliary die."""
    context, accepts = MoveContext(caller, args, "CHOOSE_AUXILIARY_DICE"), args.action == "add"
    places = [place for place, die in enumerate(context.own.recipe) if AUXILIARY.on(die)]
    if accepts and args.die_idx not in places:
        raise Refused("dieIdx must name your Auxiliary die.")
    return Reply(True, context.play(Auxiliary(accepts)))


@transaction.atomic
def answer_reserve(caller: Caller, args: AddDieArguments) -> Reply:
    """Handle reactToReserve: add a Reserve die, or decline to."""
    context, adds = MoveContext(caller, args, "CHOOSE_RESERVE_DICE"), args.action == "add"
    if adds and args.die_idx is None:
        raise Refused("dieIdx must name one of your Reserve dice.")
    return Reply(True, context.play(Reserve(args.die_idx if adds else None)))


@transaction.atomic
def answer_initiative(caller: Caller, args: InitiativeArguments) -> Reply:
    """Handle reactToInitiative: use Focus or Chance dice, or decline to."""
    context = MoveContext(caller, args, "REACT_TO_INITIATIVE")
    message = context.play(_initiative_action(args))
    after = context.game.view_for([])
    assert after
    return Reply({"gainedInitiative": after.initiative == context.seat.number}, message)


def _initiative_action(args: InitiativeArguments) -> Action:
    match args.action, args.die_idx_array:
        case "focus", _:
            return Focus(args.new_values)
        case "chance", [place]:
            return TakeChance(place)
        case "chance", _:
            raise Refused("Name exactly one Chance die.")
    return Decline()
