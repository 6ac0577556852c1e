from django.http import HttpResponse
from django.shortcuts import redirect

from games.access import watched_game
from games.requests import Request


def replay(request: Request, pk: int, version: str = "") -> HttpResponse:
    return redirect("game_log", watched_game(request, pk).pk)


record = verify = replay
