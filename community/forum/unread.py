"""What each player has read, which threads they follow, and where "Next" takes them."""

from datetime import datetime, timedelta
from functools import cached_property

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThan
from django.utils import timezone

from accounts.models import Player
from community.forum import notices, visibility
from community.models.forum import ForumReader, Post, Thread, ThreadMark

UNREAD_FOR = timedelta(days=30)  # which bounds the work of counting, however large the forum
MAX_COUNTED = 100


class Unread:
    """The posts that one player has yet to read. Making it takes one statement."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.reader = ForumReader.objects.filter(player=player).first() or ForumReader()
        began = self.reader.all_read_at or player.date_joined
        self.since = max(began, timezone.now() - UNREAD_FOR)

    def posts(self) -> QuerySet[Post]:
        """Return the posts that would be unread if the player had opened no thread."""
        blocked = visibility.is_blocked(self.player, "author")
        recent = Post.objects.filter(visibility.IS_SHOWN, ~blocked, made_at__gt=self.since)
        return recent.exclude(author=self.player)

    def threads(self) -> QuerySet[Thread]:
        """Return the threads with an unread post, in no order."""
        return self._threads.all()

    @cached_property
    def _threads(self) -> QuerySet[Thread]:
        """Build the query once, since that takes longer than running it."""
        marks = ThreadMark.objects.filter(player=self.player, thread=OuterRef("pk"))
        latest = (
            self.posts().filter(thread=OuterRef("pk")).order_by("-made_at", "-pk").values("number")
        )
        read = Coalesce(Subquery(marks.values("read_number")), 0)
        # The first test follows from the second. It is quicker, and settles most threads.
        is_unread = Q(last_number__gt=read) & Q(LessThan(read, Subquery(latest[:1])))
        recent = Thread.objects.filter(is_unread, last_post_at__gt=self.since)
        return recent.filter(visibility.is_listed(self.player))

    @cached_property
    def count(self) -> int:
        """Return the number of threads with an unread post, or `MAX_COUNTED` if there are more."""
        return self.threads()[:MAX_COUNTED].count()

    def first_in(self, thread: Thread) -> Post | None:
        read = mark_of(self.player, thread).read_number
        later = self.posts().filter(thread=thread, number__gt=read)
        return later.order_by("made_at", "pk").first()

    def is_new(self, post: Post, mark: ThreadMark) -> bool:
        """Return True if the player has not read this post, given their mark in its thread."""
        is_later = post.number > mark.read_number and post.made_at > self.since
        return is_later and post.author_id != self.player.pk

    def next_post(self) -> Post | None:
        """Return the first unread post of the thread that has been quiet for longest."""
        thread = self.threads().order_by("last_post_at", "pk").first()
        return self.first_in(thread) if thread else None


def mark_of(player: Player, thread: Thread) -> ThreadMark:
    """Return the player's mark in the thread, which is unsaved if they have none."""
    return ThreadMark.objects.filter(player=player, thread=thread).first() or ThreadMark()


def mark_read(player: Player, thread: Thread, number: int) -> None:
    """Record that the player has read up to this post. The mark never moves back."""
    number = min(number, thread.last_number)
    if mark_of(player, thread).read_number < number:
        with transaction.atomic():
            mark, _ = ThreadMark.objects.get_or_create(player=player, thread=thread)
            ThreadMark.objects.filter(pk=mark.pk, read_number__lt=number).update(read_number=number)
    notices.mark_read(player, thread, number)


@transaction.atomic
def mark_all_read(player: Player, until: datetime) -> None:
    """Count every post up to this time as read. An earlier time than before changes nothing."""
    reader, _ = ForumReader.objects.select_for_update().get_or_create(player=player)
    until = min(until, timezone.now())
    reader.all_read_at = max(until, reader.all_read_at or player.date_joined)
    reader.save(update_fields=["all_read_at"])
    notices.mark_all_read(player, reader.all_read_at)


def set_following(player: Player, thread: Thread, is_following: bool) -> None:
    choice = {"is_following": is_following}
    ThreadMark.objects.update_or_create(player=player, thread=thread, defaults=choice)


def followed_threads(player: Player) -> QuerySet[Thread]:
    following = player.thread_marks.filter(is_following=True).values("thread")
    return visibility.listed_threads(player).filter(pk__in=following)


def set_next_goes_to_posts(player: Player, is_wanted: bool) -> None:
    ForumReader.objects.update_or_create(player=player, defaults={"next_goes_to_posts": is_wanted})
