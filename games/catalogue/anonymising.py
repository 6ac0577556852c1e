"""Take a deleted player's name off the copies of their buttons that old games hold."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from games import signals
from games.models import ButtonCopy, Game, Seat

# New names for buttons, by their old name and their recipe.
Renamings = dict[tuple[str, str], str]


def seats_with_buttons_by(author: Player) -> QuerySet[Seat]:
    """Return every seat that has one of the author's buttons, and maybe a few others.

    It reads all seats, since anyone may have played a shared button that is now deleted.
    """
    text = f'"author": {author.pk}'
    return Seat.objects.filter(Q(stored_buttons__icontains=text) | Q(secret_choice__icontains=text))


def rename_copies(seats: QuerySet[Seat], new_name: Callable[[ButtonCopy], str | None]) -> None:
    """Rename those of these seats' buttons that get a new name, and remove their portraits."""
    found: dict[int, Renamings] = defaultdict(dict)
    for seat in seats.iterator():
        seat.reveal()  # in this copy, which is never saved
        for copy in seat.buttons:
            if name := new_name(copy):
                found[seat.game_id][copy.name, copy.recipe] = name
    for game_id, renamings in sorted(found.items()):
        _rename_in(Game.objects.locked(game_id), renamings)


def _rename_in(game: Game, renamings: Renamings) -> None:
    """Rename buttons in a game's seats and every position, so that it still replays."""
    game.stored_position = _renamed(game.stored_position, renamings)
    game.save(update_fields=["stored_position"])
    for seat in game.all_seats:
        seat.stored_buttons = _renamed(seat.stored_buttons, renamings)
        seat.secret_choice = _renamed(seat.secret_choice, renamings)
        seat.save(update_fields=["stored_buttons", "secret_choice"])
    for move in game.moves.all():
        move.stored_position = _renamed(move.stored_position, renamings)
        move.save(update_fields=["stored_position"])
    signals.buttons_renamed.send(Game, game=game, seats=game.all_seats, actor=None)


def _renamed(stored: Any, renamings: Renamings) -> Any:
    """Return a copy of stored JSON with the matching buttons renamed, at any depth."""
    match stored:
        case {"name": str(name), "recipe": str(recipe)} if (name, recipe) in renamings:
            faceless = {key: value for key, value in stored.items() if key != "portrait"}
            return faceless | {"name": renamings[name, recipe]}
        case dict():
            return {key: _renamed(value, renamings) for key, value in stored.items()}
        case list():
            return [_renamed(each, renamings) for each in stored]
    return stored
