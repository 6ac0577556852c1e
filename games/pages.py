"""A game keeps one address for life. It leads to the lobby until play begins, then to the table."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from games.lobby import views as lobby
from games.models import Game
from games.requests import Request
from games.table import views as table


@never_cache
def game(request: Request, pk: int) -> HttpResponse:
    if request.method in ("GET", "HEAD") and (waiting := _unstarted(pk)):
        return lobby.gathering(request, waiting)
    return table.table(request, pk)


def _unstarted(pk: int) -> Game | None:
    statuses = (Game.Status.FORMING, Game.Status.CANCELLED)
    return Game.objects.filter(pk=pk, status__in=statuses).with_seats().first()
