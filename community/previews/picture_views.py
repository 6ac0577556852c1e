"""Serve the pictures of preview cards. They are the same for everyone, so hold nothing private.

Anything private or missing gets the site's own picture, so an old card is never broken.
"""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.current_club import club
from accounts.models.club import DEFAULT_NAME
from community.previews.pictures import MAX_FIGHTERS, Fighter, draw_poster
from games.catalogue.art.badges import Badge
from games.catalogue.art.bitmaps import can_draw
from games.models import Button, ButtonCopy, Game

CACHE_SECONDS = 60 * 60

_SITE_FIGHTERS = (
    Fighter(Badge("Avis", "Soldiers", "(4) (4) (10) (12) (X)"), "Pick a fighter."),
    Fighter(Badge("Hammer", "Soldiers", "(6) (12) (20) (20) (X)"), "Roll the dice."),
)


@require_safe
def site(request: HttpRequest) -> HttpResponse:
    return _poster(())


@require_safe
def button(request: HttpRequest, slug: str) -> HttpResponse:
    found = Button.objects.visible_to_anyone().filter(slug=slug)
    return _poster([Fighter(_badge(each.copy()), each.recipe) for each in found])


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    return _game_poster(Game.objects.filter(pk=pk, is_private=False).first(), vacancy="")


@require_safe
def challenge(request: HttpRequest, key: str) -> HttpResponse:
    """Show the seats that the challenge link shows, for as long as it does."""
    return _game_poster(Game.objects.with_open_seat().filter(link_key=key).first(), vacancy="You?")


def _game_poster(shown: Game | None, vacancy: str) -> HttpResponse:
    if shown is None:
        return _poster(())
    seats = shown.all_seats
    fighters = [
        Fighter(_badge(seat.button), vacancy if seat.is_open else seat.name) for seat in seats
    ]
    if len(seats) > MAX_FIGHTERS:
        fighters[MAX_FIGHTERS - 1 :] = [Fighter(None, f"and {len(seats) - MAX_FIGHTERS + 1} more")]
    return _poster(fighters)


def _badge(button: ButtonCopy | None) -> Badge | None:
    return Badge(button.name, button.set, button.recipe) if button else None


def _poster(fighters: Sequence[Fighter]) -> HttpResponse:
    heading = club().name if can_draw(club().name) else DEFAULT_NAME
    png = draw_poster(heading, tuple(fighters) or _SITE_FIGHTERS)
    headers = {"Cache-Control": f"private, max-age={CACHE_SECONDS}"}
    return HttpResponse(png, "image/png", headers=headers)
