"""Post in a tournament's thread of the forum."""

from accounts.models import Player
from community.forum import actions as forum
from community.forum.locking import writing_as
from community.models.forum import Post
from tournaments.models import Tournament


def post_about(tournament_id: int, author: Player, text: str, after: int | None = None) -> Post:
    """Post in the tournament's thread, or raise `Refused`. Anyone may, entered or not."""
    with writing_as(author):  # so the name is not one that an account's deletion is erasing
        name = Tournament.objects.get(pk=tournament_id).name
        return forum.post_about_tournament(author, tournament_id, name, text, after)
