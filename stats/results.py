"""Recording results as games finish, and adding them up."""

from collections.abc import Sequence
from typing import Any, Literal

from django.db.models import Count, F, Q, QuerySet

from buttonmen.formats.duel import Duel
from games.models import Button, Game, Seat
from stats.models import Result


def summarise(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    """Runs in the last move's transaction, so each game is counted exactly once."""
    if game.status != Game.Status.FINISHED:
        return
    seats = [seat for seat in seats if seat.result]
    rated = _rated_buttons(seats) if game.rated and game.buttons_each == 1 else {}
    Result.objects.bulk_create(
        Result(
            seat=seat,
            player=seat.player,
            button=rated.get(seat.buttons[0].id),
            format=game.format.name,
            outcome=seat.result,
        )
        for seat in seats
        if seat.player
    )


def _rated_buttons(seats: Sequence[Seat]) -> dict[int, Button]:
    """None in a mirror match, which the button wins and loses whatever its strength."""
    ids = {seat.buttons[0].id for seat in seats}
    return Button.objects.in_bulk(ids) if len(ids) == len(seats) else {}


def win_rates(name: Literal["button__name", "player__username"]) -> QuerySet[Result, Any]:
    """Duels, as rows of `name`, `games`, `wins` and `rate` (a percentage), most played first."""
    return (
        Result.objects.filter(format=Duel.name)
        .exclude(**{name: None})
        .values(name=F(name))
        .annotate(games=Count("pk"), wins=Count("pk", filter=Q(outcome=Seat.Result.WON)))
        .annotate(rate=100.0 * F("wins") / F("games"))
        .order_by("-games", "-wins", "name")
    )
