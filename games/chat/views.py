"""The chat on a page of its own, or for its script the panel alone."""

from http import HTTPStatus

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.access import watched_game
from games.chat.actions import allow_spectators, note_read, say
from games.errors import NotYourSeat, Refused
from games.models import Game
from games.requests import Request

_NUMBER = forms.IntegerField(min_value=0, max_value=2**53)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def chat(request: Request, pk: int) -> HttpResponse:
    game = watched_game(request, pk)
    if request.method != "POST":
        return _show(request, {"game": game, "before": _number(request.GET, "before")})
    try:
        _act(request, game)
    except Refused as refusal:
        status = HTTPStatus.FORBIDDEN if isinstance(refusal, NotYourSeat) else HTTPStatus.CONFLICT
        context = {"game": game, "chat_refusal": str(refusal), "draft": request.POST}
        return _show(request, context, status)
    if request.htmx:
        return _show(request, {"game": game})
    return redirect(game.get_absolute_url() + "#chat")


def _act(request: Request, game: Game) -> None:
    player, sent = request.user, request.POST
    if not player.is_authenticated:
        raise NotYourSeat("Sign in to chat.")
    if "spectators" in sent:
        allow_spectators(game.pk, player, sent["spectators"] == "allow")
    elif "read" in sent:
        note_read(game, player, _number(sent, "read"))
    else:
        # Whatever is not plainly for the table stays with the team.
        to_team = sent.get("to", "table") != "table"
        say(game.pk, player, sent.get("text", ""), to_team=to_team, after=_number(sent, "after"))


def _number(sent: QueryDict, name: str) -> int:
    """Of a message. Nobody types these, so one that is spoilt is taken as not given."""
    try:
        return int(_NUMBER.clean(sent.get(name)))
    except forms.ValidationError:
        return 0


def _show(request: Request, context: dict[str, object], status: int = 200) -> HttpResponse:
    template = "games/chat/panel.html" if request.htmx else "games/chat/page.html"
    return render(request, template, context, status=status)
