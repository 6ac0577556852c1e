"""Export and erase what `games` stores about a player."""

from collections import defaultdict
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, F, OuterRef

from accounts.models import Player
from accounts.personal_data.export import Sections, fields_of
from games.catalogue.anonymising import rename_copies, seats_with_buttons_by
from games.catalogue.workshop import workshop_of
from games.models import Button, ButtonCopy, Chatter, Game, Message, Move, Notes, Seat, TokenBuckets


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
            player.buttons.values("name", "recipe", "sharing", promoted_to=F("set__name"))
        ),
        "favourite_buttons": list(player.favourite_buttons.values_list("name", flat=True)),
        "catalogue_uploads": list(player.uploads.values("file_name", "size", "expires_at")),
        "kept_buttons": list(player.kept_buttons.values_list("name", flat=True)),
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
    player.kept_buttons.clear()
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
    """Rename, in anybody's old games, the player's workshop buttons that have their name in."""
    anothers = Button.objects.exclude(author=player)

    def new_name(copy: ButtonCopy) -> str | None:
        if not (copy.is_workshop and name.lower() in copy.name.lower()):
            return None
        # A copy from before buttons could be shared does not name its author.
        is_theirs = copy.author == player.pk if copy.author else not anothers.filter(pk=copy.id)
        return f"Workshop button {copy.id}" if is_theirs else None

    seats = Seat.objects.filter(game__in=Game.objects.including(player))
    rename_copies(seats if player.is_guest else seats | seats_with_buttons_by(player), new_name)
