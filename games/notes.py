"""Read and save a player's private notes on a game. Saving changes nothing in the game."""

from django.db import transaction

from accounts.models import Player
from games.errors import NotYourSeat
from games.models import Game, Notes
from games.models.notes import MAX_NOTES_LENGTH
from games.player_text import check_text


def notes_of(game: Game, player: Player) -> str:
    """Return the player's notes on the game, or ""."""
    rows = Notes.objects.filter(game=game, player=player)
    return rows.values_list("text", flat=True).first() or ""


@transaction.atomic
def save_notes(game: Game, player: Player, text: str, *, base: str) -> str:
    """Save `text`, which is an edit of `base`, and return the notes as they now are."""
    # The lock makes two tabs take turns, and keeps notes from outliving a deleted account.
    active = Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True)
    if not (game.seats_of(player) and active.first()):
        raise NotYourSeat("Only the players of this game can keep notes on it.")
    text = merge_notes(text, base=base, saved=notes_of(game, player))
    check_text(text, MAX_NOTES_LENGTH, "Your notes")
    if not text.strip():
        Notes.objects.filter(game=game, player=player).delete()
        return ""
    Notes.objects.update_or_create(game=game, player=player, defaults={"text": text})
    return text


def move_notes(game: Game, old: Player, new: Player) -> None:
    """Add one player's notes on the game to another's."""
    if text := notes_of(game, old):
        text = merge_notes(text, base="", saved=notes_of(game, new))
        Notes.objects.update_or_create(game=game, player=new, defaults={"text": text})
        Notes.objects.filter(game=game, player=old).delete()


def merge_notes(text: str, *, base: str, saved: str) -> str:
    """Return `text`, an edit of `base`, followed by any lines saved elsewhere since `base`."""
    if text == base:
        return saved
    if text.startswith(saved):  # as when a save arrived, but its reply was lost
        return text
    known = {"", *base.split("\n"), *text.split("\n")}
    added = [line for line in saved.split("\n") if line not in known]
    return "\n".join([text.rstrip("\n"), *added]).lstrip("\n") if added else text
