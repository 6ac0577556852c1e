"""Notices of replies and mentions. Each leads to its post, and its topic is the thread."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import Player
from community import player_markup
from community.models.forum import Post, Thread
from notifications import community_notices
from notifications.models import Notice

MAX_MENTIONS = 10

REPLY, MENTION = Notice.Kind.REPLY, Notice.Kind.MENTION


def announce(post: Post) -> None:
    """Tell those whom a new post mentions, and then the thread's other followers."""
    announce_mentions(post)
    _announce_reply(post, Player.objects.exclude(pk__in=_of_posts([post]).values("player")))


def announce_mentions(post: Post, earlier_texts: Iterable[str] = ()) -> None:
    """Tell the players whom the post mentions, unless an earlier text of it did."""
    names = set(_names(post.text))
    for text in earlier_texts:
        if not names:
            break
        names.difference_update(_names(text))
    named = Player.objects.alias(folded=Lower("username")).filter(folded__in=names, is_guest=False)
    _tell(MENTION, named, post)


def retract_mentions(post: Post) -> None:
    """Delete the unread mentions of those whom an edit took out. A follower hears of the reply."""
    unread = _of_posts([post]).filter(kind=MENTION, read_at=None)
    gone = unread.alias(folded=Lower("player__username")).exclude(folded__in=_names(post.text))
    if players := list(gone.values_list("player", flat=True)):
        unread.filter(player__in=players).delete()
        _announce_reply(post, Player.objects.filter(pk__in=players))


def reword(post: Post) -> None:
    """Make the notices of an edited post say what it says now."""
    for kind in (REPLY, MENTION):
        notices = _of_posts([post]).filter(kind=kind)
        notices.update(headline=_headline(kind, post), detail=_excerpt(post))


def retitle(thread: Thread) -> None:
    """Put the thread's present name in its notices."""
    urls = set(_of_thread(thread).values_list("url", flat=True))
    for post in thread.posts.filter(number__in=map(_number, urls)).select_related("author"):
        reword(post)


def retract(posts: Collection[Post]) -> None:
    """Delete the notices of posts that are no longer shown.

    An unread one also stood for the replies after it, so the thread's last post takes its place.
    """
    waiting = defaultdict(list)
    for notice in _of_posts(posts).filter(kind=REPLY, read_at=None).only("url", "player"):
        waiting[notice.url].append(notice.player_id)
    _of_posts(posts).delete()
    for post in posts:
        if players := waiting.get(post.get_absolute_url()):
            last = Thread.objects.get(pk=post.thread_id).last_post
            if last and last.number > post.number:
                _announce_reply(last, Player.objects.filter(pk__in=players))


def mark_read(player: Player, thread: Thread, number: int) -> None:
    """Mark the player's notices of the thread's posts up to this one as read, and send none."""
    unread = _of_thread(thread).filter(player=player, read_at=None).values_list("url", flat=True)
    if read := [url for url in unread if _number(url) <= number]:
        community_notices.mark_read(player, thread.get_absolute_url(), urls=read)


def mark_all_read(player: Player, until: datetime) -> None:
    unread = _all().filter(player=player, read_at=None, created_at__lte=until)
    unread.update(read_at=timezone.now(), due_at=None, push_at=None)


def erase_excerpts_mentioning(name: str) -> None:
    """Erase the excerpts with this name after an @. Without one it may be an ordinary word."""
    _all().filter(detail__iregex=f"@{re.escape(name)}([^a-z0-9_-]|$)").update(detail="")


def erase_of_threads(threads: Iterable[Thread]) -> None:
    _all().filter(topic__in=[thread.get_absolute_url() for thread in threads]).delete()


def _announce_reply(post: Post, players: QuerySet[Player]) -> None:
    following = post.thread.marks.filter(is_following=True, read_number__lt=post.number)
    _tell(REPLY, players.filter(pk__in=following.values("player")), post)


def _tell(kind: Notice.Kind, players: QuerySet[Player], post: Post) -> None:
    if others := list(players.exclude(pk=post.author_id)):
        words = _headline(kind, post), _excerpt(post)
        url, topic = post.get_absolute_url(), post.thread.get_absolute_url()
        community_notices.post(kind, others, *words, url, topic=topic, author=post.author)


def _names(text: str) -> list[str]:
    distinct = dict.fromkeys(name.lower() for name in player_markup.mentioned_names(text))
    return list(distinct)[:MAX_MENTIONS]


def _headline(kind: Notice.Kind, post: Post) -> str:
    did = "mentioned you in" if kind == MENTION else "replied to"
    return f"{post.author} {did} “{post.thread.name}”"


def _excerpt(post: Post) -> str:
    text = player_markup.plain_text(post.text)
    return Truncator(text).chars(community_notices.MAX_EXCERPT_LENGTH)


def _number(url: str) -> int:
    """Return the number of the post with this address."""
    return int(url.split("/")[-2])


def _of_posts(posts: Collection[Post]) -> QuerySet[Notice]:
    topics = {Thread(pk=post.thread_id).get_absolute_url() for post in posts}
    return _all().filter(topic__in=topics, url__in=[post.get_absolute_url() for post in posts])


def _of_thread(thread: Thread) -> QuerySet[Notice]:
    return _all().filter(topic=thread.get_absolute_url())


def _all() -> QuerySet[Notice]:
    return Notice.objects.filter(kind__in=[REPLY, MENTION])
