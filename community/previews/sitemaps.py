"""The sitemap's sections, and robots.txt."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sitemaps import Sitemap
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.current_club import club
from accounts.models import Player
from buttonmen.formats import FORMATS
from community.forum.visibility import listed_threads
from community.models.forum import Thread
from games.models import Button, ButtonSet
from games.web.rules import topics
from stats.models import Rating

_MAIN_PAGES = (
    *("home", "how_to_play", "rules", "buttons", "button_sets", "open_games", "watch:index"),
    *("learning:index", "puzzles:index", "tournaments:index", "stats:index", "stats:players"),
    "forum:index",
)


class _Section(Sitemap):  # type: ignore[type-arg]
    limit = 1000  # addresses in one file, so that no request takes long

    @property
    def protocol(self) -> str:  # type: ignore[override]
        return urlsplit(settings.SITE_URL).scheme


class _Pages(_Section):
    def items(self) -> list[str]:
        return [
            *map(reverse, _MAIN_PAGES),
            *(reverse("format_rules", args=[name]) for name in FORMATS),
            *(skill.get_absolute_url() for skill in topics.SKILLS),
        ]

    def location(self, path: Any) -> str:
        return str(path)


class _Buttons(_Section):
    def items(self) -> QuerySet[Button]:
        return Button.objects.listed().only("slug").order_by("pk")


class _Sets(_Section):
    def items(self) -> QuerySet[ButtonSet]:
        return ButtonSet.objects.filter(enabled=True).only("slug").order_by("pk")


class _Players(_Section):
    """Those who have played a rated game, which leaves out accounts made only for spam."""

    def items(self) -> QuerySet[Player, str]:
        is_rated = Exists(Rating.objects.filter(player=OuterRef("pk")))
        players = Player.objects.filter(is_rated, is_active=True)
        return players.order_by("pk").values_list("username", flat=True)

    def location(self, name: Any) -> str:
        return reverse("stats:player", args=[name])


class _Threads(_Section):
    def items(self) -> QuerySet[Thread]:
        return listed_threads(AnonymousUser()).only("last_post_at").order_by("pk")

    def lastmod(self, thread: Thread) -> datetime:
        return thread.last_post_at

    def get_latest_lastmod(self) -> None:
        """Give the index no date, for which Django would load every thread."""


SECTIONS = {
    "pages": _Pages,
    "buttons": _Buttons,
    "sets": _Sets,
    "players": _Players,
    "threads": _Threads,
}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Keep crawlers from pages that are costly or endless, and from all of a site for members."""
    context = {"club": club(), "site_url": settings.SITE_URL}
    return render(request, "community/robots.txt", context, "text/plain; charset=utf-8")
