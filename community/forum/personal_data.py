"""Export and erase a player's part in the forum."""

from django.db.models import Q

from accounts.models import Player
from accounts.personal_data.export import Sections, fields_of
from community.forum import actions, notices
from community.forum.locking import forum_lock
from community.forum.unread import Unread
from community.models.forum import ForumReader, PostRevision, Subject, Thread

ERASED_TITLE = "A former player's thread"


def export(player: Player, **_: object) -> Sections:
    """Return the player's posts and their earlier texts, and what they have read and follow."""
    posts = player.posts.select_related("thread").prefetch_related("revisions").order_by("pk")
    marks = player.thread_marks.order_by("thread")
    return {
        "forum_posts": [
            {
                "path": post.get_absolute_url(),
                "title": post.thread.title if actions.has_title(post) else None,
                **fields_of(post, "text", "made_at", "edited_at", "is_hidden", "is_deleted"),
                "earlier": [
                    fields_of(each, "title", "text", "replaced_at") for each in post.revisions.all()
                ],
            }
            for post in posts.iterator(chunk_size=500)
        ],
        "forum_threads_read": list(marks.values("thread", "read_number", "is_following")),
        "forum_preferences": fields_of(Unread(player).reader, "all_read_at", "next_goes_to_posts"),
    }


def lock_forum(**_: object) -> None:
    """Hold the forum's lock until the account is closed.

    A writer who held it could otherwise wait to save a notice to the renamed player, while the
    deletion waited for the lock.
    """
    with forum_lock():
        pass


def forget(player: Player, old_name: str, **_: object) -> None:
    """Erase a deleted player's posts and titles. Other players' replies stay."""
    if player.is_guest:
        return
    with forum_lock():
        PostRevision.objects.filter(post__author=player).delete()
        actions.withdraw(player.posts.all(), text="", is_deleted=True, edited_at=None)
        # Their workshop is deleted, before this or after it.
        of_workshop = Q(button=None) | Q(button__author=player, button__set=None)
        threads = Q(starter=player) | Q(of_workshop, subject=Subject.BUTTON)
        notices.erase_of_threads(Thread.objects.filter(threads).only("pk"))
        player.threads.update(title=ERASED_TITLE, is_title_hidden=False)
        notices.erase_excerpts_mentioning(old_name)
        player.thread_marks.all().delete()
        ForumReader.objects.filter(player=player).delete()
