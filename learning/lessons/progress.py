"""Record and read which lessons someone has finished.

A visitor who cannot become a guest has theirs in the session, until they sign in.
"""

from collections.abc import Collection, Iterable

from django.http import HttpRequest

from accounts.errors import AccountRefused
from accounts.guests import guest_of, player_or_new_guest
from accounts.models import Player
from learning.lessons.catalogue import all_lessons
from learning.lessons.definition import Lesson
from learning.models import FinishedLesson

_SESSION_KEY = "finished_lessons"


def finished_slugs(request: HttpRequest) -> set[str]:
    """Return the slugs of the lessons that the player, guest or visitor has finished."""
    player = request.user if request.user.is_authenticated else guest_of(request)
    if player is None:
        return set(request.session.get(_SESSION_KEY, ()))
    return set(FinishedLesson.objects.filter(player=player).values_list("slug", flat=True))


def next_lesson(request: HttpRequest) -> Lesson | None:
    """Return the first lesson that is not finished, or None if all are."""
    return first_unfinished(finished_slugs(request))


def first_unfinished(finished: Collection[str]) -> Lesson | None:
    return next((each for each in all_lessons().values() if each.slug not in finished), None)


def record_finished(request: HttpRequest, lesson: Lesson) -> None:
    """Record the lesson as finished, making a visitor a guest if the site allows it."""
    try:
        player = player_or_new_guest(request)
    except AccountRefused:
        request.session[_SESSION_KEY] = sorted({*finished_slugs(request), lesson.slug})
    else:
        _add(player, [lesson.slug])


def move_from_session(request: HttpRequest, user: Player, **_: object) -> None:
    """Give someone who has just signed in the lessons that they finished as a visitor."""
    _add(user, request.session.pop(_SESSION_KEY, ()))


def move_from_guest(guest: Player, player: Player, **_: object) -> None:
    """Give a player the lessons that they finished as a guest."""
    finished = FinishedLesson.objects.filter(player=guest)
    _add(player, finished.values_list("slug", flat=True))
    finished.delete()


def _add(player: Player, slugs: Iterable[str]) -> None:
    rows = [FinishedLesson(player=player, slug=slug) for slug in slugs]
    FinishedLesson.objects.bulk_create(rows, ignore_conflicts=True)
