"""Export and erase what `games` stores about a player."""

from collections import defaultdict
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, F, OuterRef

from accounts.models import Player
from accounts.personal_data.export import Sections, fields_of
from games.catalogue.workshop import workshop_of
from games.models import Button, Chatter, Game, Message, Move, Notes, Seat, TokenBuckets

# New names for buttons, by their old name and their recipe.
Renamings = dict[tuple[str, str], str]


def export(player: Player, **_: object) -> Sections:
    """Return the player's games, moves, notes, chat and buttons, for their data export."""
    moves = _own_moves(player)
    games = Game.objects.including(player).defer("stored_position").order_by("pk")
    seated = games.with_seats_sharing_players().iterator(chunk_size=500)
    chatters = Chatter.objects.filter(player=player).order_by("game")
    notes = Notes.objects.filter(player=player).order_by("game")
    described = Game.objects.filter(described_by=player).order_by("pk")
    return {
        "games": [_game_data(game, player) | {"your_moves": moves[game.pk]} for game in seated],
        "game_descriptions": list(described.values("description", game=F("pk"))),
        "game_notes": list(notes.values("game", "text")),
        "chat_messages": list(
            player.messages.order_by("pk").values("game", "text", "team", "is_public", "sent_at")
        ),
        "chat_settings": list(chatters.values("game", "allows_spectators")),
        "workshop_buttons": list(
            player.buttons.values("name", "recipe", promoted_to=F("set__name"))
        ),
        "favourite_buttons": list(player.favourite_buttons.values_list("name", flat=True)),
        "catalogue_uploads": list(player.uploads.values("file_name", "size", "expires_at")),
        "allowances": list(TokenBuckets.objects.filter(player=player).values("whole_at")),
    }


def forget(player: Player, old_name: str, **_: object) -> None:
    """Erase a deleted player's notes, chat, descriptions, favourites and workshop. Games stay."""
    Notes.objects.filter(player=player).delete()
    Game.objects.filter(described_by=player).update(description="", described_by=None)
    Message.objects.filter(author=player).delete()
    Chatter.objects.filter(player=player).delete()
    TokenBuckets.objects.filter(player=player).delete()
    player.uploads.all().delete()
    player.messages_heard.clear()
    player.favourite_buttons.clear()
    _anonymise_button_names(player, old_name)
    _clear_workshop(player)


def _game_data(game: Game, player: Player) -> dict[str, Any]:
    return {
        **fields_of(game, "id", "status", "ending", "rated", "is_private", "move_time"),
        **fields_of(game, "created_at", "changed_at"),
        "path": game.get_absolute_url(),
        "you_host": game.host_id == player.pk,
        "format": game.format.name,
        "rules": game.stored_rules["data"],
        "seats": [_seat_data(seat, seat.player_id == player.pk) for seat in game.all_seats],
    }


def _seat_data(seat: Seat, is_own: bool) -> dict[str, Any]:
    """Return a seat's data. Of another's buttons give only the first: the rest may be secret."""
    if is_own and seat.taken:
        seat.reveal()  # in this copy, which is never saved
    buttons = seat.buttons if is_own else seat.buttons[:1]
    return {
        **fields_of(seat, "number", "team", "result"),
        "player": seat.player and seat.name,
        "buttons": [fields_of(button, "name", "set", "recipe") for button in buttons],
    }


def _own_moves(player: Player) -> dict[int, list[dict[str, Any]]]:
    """Return the player's moves as export data, by game ID."""
    own = Seat.objects.filter(player=player)
    from_own_seat = Exists(own.filter(game=OuterRef("game"), number=OuterRef("seat")))
    rows = Move.objects.filter(from_own_seat, game__in=own.values("game")).order_by("pk")
    moves = defaultdict(list)
    for move in rows.only("game", "version", "seat", "made_at", "stored_action").iterator():
        action = move.stored_action and move.stored_action["data"]
        made = fields_of(move, "version", "seat", "made_at")
        moves[move.game_id].append(made | {"action": action})
    return moves


def _clear_workshop(player: Player) -> None:
    """Delete the player's workshop. A promoted button stays, and only loses its author."""
    workshop = workshop_of(player)
    buttons = ContentType.objects.get_for_model(Button)
    numbers = [str(pk) for pk in workshop.values_list("pk", flat=True)]
    LogEntry.objects.filter(content_type=buttons, object_id__in=numbers).delete()
    workshop.delete()
    player.buttons.update(author=None)


def _anonymise_button_names(player: Player, name: str) -> None:
    """Rename, in old games, the workshop buttons whose names contain the player's."""
    anothers = Button.objects.exclude(author=player)
    found: dict[int, Renamings] = defaultdict(dict)
    for seat in Seat.objects.filter(game__in=Game.objects.including(player)).iterator():
        seat.reveal()  # in this copy, which is never saved
        for copy in seat.buttons:
            is_namesake = copy.is_workshop and name.lower() in copy.name.lower()
            if is_namesake and not anothers.filter(pk=copy.id):
                found[seat.game_id][copy.name, copy.recipe] = f"Workshop button {copy.id}"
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


def _renamed(stored: Any, renamings: Renamings) -> Any:
    """Return a copy of stored JSON with the matching buttons renamed, at any depth."""
    match stored:
        case {"name": str(name), "recipe": str(recipe)} if (name, recipe) in renamings:
            return stored | {"name": renamings[name, recipe]}
        case dict():
            return {key: _renamed(value, renamings) for key, value in stored.items()}
        case list():
            return [_renamed(each, renamings) for each in stored]
    return stored
