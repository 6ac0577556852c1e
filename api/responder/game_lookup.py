"""Which games the protocol can express, and what it calls the states that they are in."""

import re

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from api.responder import placeholder_buttons
from api.responder.buttons import protocol_name
from api.responder.caller_and_reply import USE_V1_HINT
from api.responder.models import Annex
from buttonmen import Phase, Position, order
from buttonmen.formats.duel import Duel
from games.errors import NotYourSeat, Refused
from games.models import Game, Seat
from games.models.buttons import EXTRA_SKILLS
from games.models.games import GameQuerySet
from infra.prepared import Param, PreparedQuery

# A code is never inside brackets, where T is a swing letter. Both databases read this pattern too.
_EXTRA_CODES = "".join(each.code[0] for each in order.ALL_SKILLS if each.name in EXTRA_SKILLS)
_EXTRA_SKILL = re.compile(rf"[{_EXTRA_CODES}](?![^()]*\))")

_STATES = {
    Phase.AUXILIARY: "CHOOSE_AUXILIARY_DICE",
    Phase.RESERVE: "CHOOSE_RESERVE_DICE",
    Phase.CHOOSE: "SPECIFY_DICE",
    Phase.INITIATIVE: "REACT_TO_INITIATIVE",
    Phase.ATTACK: "START_TURN",
    Phase.OVER: "END_GAME",
}
CANCELLED_STATUSES = (Game.Status.CANCELLED, Game.Status.ABORTED)

GAME_BY_ID = Game.objects.select_related("annex").filter(pk=Param("pk"))
_UNLOCKED = PreparedQuery(lambda: GAME_BY_ID)
_LOCKED = PreparedQuery(lambda: GAME_BY_ID.select_for_update(of=["self"]))


def only_supported(games: GameQuerySet) -> GameQuerySet:
    """A secret button is not looked at, or a game's absence would give it away."""
    is_duel = ~Q(stored_rules__data__has_key="format")  # a default is not stored
    extra = Seat.objects.filter(
        game=OuterRef("pk"), stored_buttons__data__0__recipe__regex=_EXTRA_SKILL.pattern
    )
    needs_extra = Q(stored_limits__data__skill__in=EXTRA_SKILLS)
    needs_extra &= Q(stored_limits__isnull=False, stored_limits__data__has_key="skill")
    return games.filter(is_duel, ~Exists(extra), ~needs_extra)


def _is_supported(game: Game) -> bool:
    recipes = (copy.recipe for seat in game.all_seats for copy in seat.buttons)
    return (
        game.rules.format == Duel.name
        and game.limits.skill not in EXTRA_SKILLS
        and not any(map(_EXTRA_SKILL.search, recipes))
    )


def get_game(
    pk: int,
    player: Player,
    games: PreparedQuery[Game] = _UNLOCKED,
    seats: PreparedQuery[Seat] | None = None,
) -> Game:
    """To an outsider, a private game is as if it did not exist."""
    if game := games.first(pk=pk):
        game.read_seats(seats)
    if game is None or (game.is_private and not game.includes(player)):
        raise Refused(f"There is no game {pk}.")
    if not _is_supported(game):
        raise Refused(f"Game {pk} has a format or a skill that this protocol lacks. {USE_V1_HINT}")
    return game


def lock_game(pk: int, player: Player) -> Game:
    """As `Game.objects.locked`, with its annex."""
    return get_game(pk, player, _LOCKED)


def own_seat(game: Game, player: Player) -> Seat:
    if own := game.seats_of(player):
        return own[0]
    raise NotYourSeat("You are not playing in this game.")


def is_open(game: Game) -> bool:
    """Whether it lacks a player, or has one who joined without a button and so was never asked."""
    seats = game.all_seats
    return game.status == Game.Status.FORMING and not any(seat.is_awaited for seat in seats)


def status_of(game: Game) -> str:
    if game.status == Game.Status.FORMING:
        return "OPEN" if is_open(game) else "NEW"
    if game.status in CANCELLED_STATUSES:
        return "CANCELLED"
    return "COMPLETE" if game.is_over else "ACTIVE"


def state_of(game: Game, view: Position | None) -> str:
    if game.status in CANCELLED_STATUSES:
        return "CANCELLED"
    if view is None:
        return "START_GAME" if is_open(game) else "CHOOSE_JOIN_GAME"
    return "ADJUST_FIRE_DICE" if Annex.of(game).declared_attack else _STATES[view.phase]


def is_waited_on(game: Game, seat: Seat, view: Position | None) -> bool:
    """By the view, which keeps an answer about Auxiliary dice secret."""
    if game.is_over:
        return False
    return seat.number in view.to_act if view else not seat.taken


def timestamp_of(game: Game) -> int:
    return game.changed_second or int(game.changed_at.timestamp())


def button_name(seat: Seat) -> str:
    """Return a name that loadButtonData lists, or "" if the button is yet to be chosen."""
    if seat.button:
        return protocol_name(seat.button)
    if seat.secret_choice is not None:
        return placeholder_buttons.SECRET.name
    return placeholder_buttons.RANDOM.name if seat.draws_button else ""


def description_of(game: Game) -> str:
    return Annex.of(game).description or game.occasion


def round_tally(seat: Seat, view: Position | None) -> tuple[int, int, int]:
    """Won, lost and drawn."""
    if view is None:
        return 0, 0, 0
    wins = list(view.wins)
    # Clients know a winner only by their rounds, even one who won by resignation or on time.
    if seat.result in (Seat.Result.WON, Seat.Result.LOST):
        winner = seat.number if seat.result == Seat.Result.WON else 1 - seat.number
        wins[winner] = view.rules.wins_needed[winner]
    return wins[seat.number], wins[1 - seat.number], view.draws
