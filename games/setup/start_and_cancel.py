"""Start, cancel and save a forming game: the steps that set-up actions share.

Each takes a game that the caller has locked.
"""

from collections.abc import Sequence

from django.db.models import F

from accounts.models import Player
from games.errors import Refused
from games.models import Game, Seat
from games.play.broadcast import announce, announce_to_seat_player
from games.play.moves import begin_play
from games.play.saving import save_change
from games.setup import early_draws_and_redraws, seat_offers


def check_forming(game: Game) -> None:
    """Raise `Refused` if the game has started or was cancelled."""
    if game.status == Game.Status.CANCELLED:
        how = game.ending if game.is_for_two else "cancelled"
        raise Refused(f"This game was {how} before it started.")
    if game.status != Game.Status.FORMING:
        raise Refused("This game has already started.")


def check_may_hold(who: str, seats: Sequence[Seat]) -> None:
    """Raise `Refused` unless one player may hold all these seats."""
    if not seat_offers.one_may_hold(seats):
        raise Refused(f"{who} cannot have two seats unless they are on the same team.")


def await_host(game: Game, actor: Player) -> None:
    """Ask the host to take their seat, if another's answer leaves nobody else to wait for."""
    free = [seat for seat in game.all_seats if not seat.taken]
    own = [seat for seat in free if seat.player_id == game.host_id]
    if own != free:
        for seat in own:
            seat.awaited_since = None
    elif actor.pk != game.host_id:
        own[0].awaited_since = game.version


def start(game: Game, actor: Player | None) -> None:
    """Reveal the buttons and begin play. The caller saves the change.

    It also clears `rated` if the players or their buttons rule out a rated game.
    """
    for seat in game.all_seats:
        seat.reveal()
    begin_play(game, actor)
    game.rated = game.rated and game.can_be_rated and not early_draws_and_redraws.is_redraw(game)


def cancel(game: Game, ending: Game.Ending, actor: Player) -> Game:
    """Cancel a forming game and save it. A repeat changes nothing."""
    if game.ending == ending:
        return game  # a second click
    check_forming(game)
    game.status, game.ending = Game.Status.CANCELLED, ending
    game.version += 1
    for seat in game.all_seats:
        seat.awaited_since = None
        # Either of two invitees may be the one who declined.
        seat.has_left = seat_offers.is_hosted_for_others(game) and seat.player_id == actor.pk
    save_forming_game(game, in_lobby=is_listed(game), actor=actor)
    return game


def is_listed(game: Game) -> bool:
    """Return True if the game has an open seat that needs no challenge link."""
    return not game.link_key and any(seat.is_open for seat in game.all_seats)


def save_forming_game(game: Game, *, in_lobby: bool, actor: Player | None = None) -> None:
    """Save a change made during set-up, and refresh the game that this is a rematch of."""
    save_change(game, in_lobby=in_lobby, actor=actor)
    if game.rematch_of_id:
        _refresh_previous_game(game.rematch_of_id, game)


def _refresh_previous_game(pk: int, rematch: Game) -> None:
    """Have the previous game's pages show its rematch. Its `changed_at` stays as it is."""
    old = Game.objects.with_seats().get(pk=pk)
    if rematch.is_private and not old.is_private:  # a new version would tell its spectators
        for seat in old.all_seats:
            announce_to_seat_player(seat)
    else:
        Game.objects.filter(pk=pk).update(version=F("version") + 1)
        announce(Game.objects.with_seats().get(pk=pk), in_lobby=False)
