"""The view of a game's chat: a whole page, or only the panel when `chat.js` asks."""

from http import HTTPStatus

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import allow_guests
from games.chat.actions import allow_spectators, mark_read, send_message
from games.errors import NotYourSeat, Refused
from games.models import Game
from games.web.access import visible_game_or_404
from games.web.request_types import Request

_MESSAGE_NUMBER = forms.IntegerField(min_value=0, max_value=2**53)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
def chat(request: Request, pk: int) -> HttpResponse:
    """Show the chat. On POST, first send a message, mark it read, or set who may read it."""
    game = visible_game_or_404(request, pk)
    if request.method != "POST":
        return _render_chat(
            request, {"game": game, "before": _message_number(request.GET, "before")}
        )
    try:
        _handle_post(request, game)
    except Refused as refusal:
        status = HTTPStatus.FORBIDDEN if isinstance(refusal, NotYourSeat) else HTTPStatus.CONFLICT
        context = {"game": game, "chat_refusal": str(refusal), "draft": request.POST}
        return _render_chat(request, context, status)
    if request.htmx:
        return _render_chat(request, {"game": game})
    return redirect(game.get_absolute_url() + "#chat")


def _handle_post(request: Request, game: Game) -> None:
    """Set whether spectators may read, mark messages read, or send one, as the form asks."""
    player, sent = request.user, request.POST
    if not player.is_authenticated:
        raise NotYourSeat("Sign in to chat.")
    if "spectators" in sent:
        allow_spectators(game.pk, player, sent["spectators"] == "allow")
    elif "read" in sent:
        mark_read(game, player, _message_number(sent, "read"))
    else:
        # Any value but "table" goes to the team, which is the safer mistake.
        to_team = sent.get("to", "table") != "table"
        send_message(
            game.pk,
            player,
            sent.get("text", ""),
            to_team=to_team,
            after=_message_number(sent, "after"),
        )


def _message_number(sent: QueryDict, name: str) -> int:
    """Return the message number in a hidden field, or 0 if it is missing or invalid."""
    try:
        return int(_MESSAGE_NUMBER.clean(sent.get(name)))
    except forms.ValidationError:
        return 0


def _render_chat(request: Request, context: dict[str, object], status: int = 200) -> HttpResponse:
    template = "games/web/chat/panel.html" if request.htmx else "games/web/chat/page.html"
    return render(request, template, context, status=status)
