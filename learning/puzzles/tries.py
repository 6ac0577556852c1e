"""Record a first try at a puzzle, and pass tries on to an account.

A visitor who cannot become a guest has their tries in the session, until they sign in.
"""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.http import HttpRequest

from accounts.errors import AccountRefused
from accounts.guests import player_or_new_guest
from accounts.models import Player
from learning.models import PuzzleRating, PuzzleTry, StoredPuzzle
from learning.puzzles import catalogue, ratings

MAX_SESSION_TRIES = 200

_SESSION_KEY = "puzzle_tries"


def record(request: HttpRequest, new: PuzzleTry, is_rated: bool) -> None:
    """Save the try unless there was an earlier one. A visitor becomes a guest if they can."""
    new.puzzle = catalogue.saved(new.puzzle)
    try:
        player = player_or_new_guest(request)
    except AccountRefused:
        _record_in_session(request, new, is_rated)
    else:
        save_try(player, new, is_rated)


@transaction.atomic
def save_try(player: Player, new: PuzzleTry, is_rated: bool) -> None:
    """Save the player's try unless it repeats one, and rate it if they are new to its puzzle."""
    if not _lock(player):
        return
    new.puzzle = puzzle = StoredPuzzle.objects.select_for_update(no_key=True).get(pk=new.puzzle_id)
    if _add(player, [(new, is_rated)]) and not player.is_guest:  # anybody can make many guests
        puzzle.save(update_fields=["mu", "sigma"])


def is_repeat(new: PuzzleTry, earlier: PuzzleTry) -> bool:
    """Return True if the earlier try stands for the new one.

    Each day's puzzle has a try of its own, so that having met it before cannot end a streak.
    """
    return new.day == earlier.day if new.day else new.puzzle_id == earlier.puzzle_id


def in_session(request: HttpRequest) -> list[PuzzleTry]:
    """Return a visitor's tries, oldest first, as unsaved rows."""
    return [
        PuzzleTry(
            puzzle_id=each["puzzle"],
            day=date.fromisoformat(each["day"]) if each["day"] else None,
            stored_action=each["action"],
            is_solved=each["is_solved"],
        )
        for each in request.session.get(_SESSION_KEY, ())
    ]


@transaction.atomic
def move_from_session(request: HttpRequest, user: Player, **_: object) -> None:
    """Give someone who has just signed in the tries that they made as a visitor."""
    tries = in_session(request)
    are_rated = [each["is_rated"] for each in request.session.pop(_SESSION_KEY, ())]
    if tries and _lock(user):
        _add(user, zip(tries, are_rated, strict=True))


def move_from_guest(guest: Player, player: Player, **_: object) -> None:
    """Give a player the tries that they made as a guest, as if they had made them now."""
    tries = list(PuzzleTry.objects.filter(player=guest).select_related("puzzle").order_by("pk"))
    if tries and _lock(player):
        PuzzleTry.objects.filter(player=guest).delete()
        _add(player, [(each, each.rating_change is not None) for each in tries])


def _lock(player: Player) -> bool:
    """Make the player's other tries wait. Return False if their account has just been closed."""
    active = Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True)
    return bool(active)


def _add(player: Player, tries: Iterable[tuple[PuzzleTry, bool]]) -> bool:
    """Save those tries that repeat none of the locked player's. Return True if any was rated.

    Each comes with whether it may be rated. Its puzzle's rating changes only in memory.
    """
    rating = PuzzleRating.objects.filter(player=player).first() or ratings.new_rating(player.pk)
    own, rated_before = PuzzleTry.objects.filter(player=player), rating.tries
    for new, is_rated in tries:
        has_met = own.filter(puzzle=new.puzzle_id).exists()
        is_second = own.filter(day=new.day).exists() if new.day else has_met
        if is_second:
            continue
        new.player, new.rating_change = player, None
        if is_rated and not has_met:
            new.rating_change = ratings.rate(rating, new.puzzle, new.is_solved)
        new.save(force_insert=True)
    if rating.tries > rated_before:
        rating.save()
    return rating.tries > rated_before


def _record_in_session(request: HttpRequest, new: PuzzleTry, is_rated: bool) -> None:
    if any(is_repeat(new, earlier) for earlier in in_session(request)):
        return
    entry = {
        "puzzle": new.puzzle_id,
        "day": new.day and new.day.isoformat(),
        "action": new.stored_action,
        "is_solved": new.is_solved,
        "is_rated": is_rated,
    }
    entries = [*request.session.get(_SESSION_KEY, ()), entry]
    request.session[_SESSION_KEY] = entries[-MAX_SESSION_TRIES:]
