"""Write, edit, delete and hide posts. Each function is one transaction, or raises `Refused`."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.safety.moderators import is_moderator
from community.forum import notices, search_index, visibility
from community.forum.locking import forum_lock, moderating_as, writing_as
from community.models.forum import (
    MAX_POST_LENGTH,
    MAX_TITLE_LENGTH,
    Board,
    Post,
    PostWords,
    Subject,
    Thread,
    ThreadMark,
)
from community.writing_limits import check_may_write
from games.errors import NotYourSeat, Refused
from games.models import Button
from games.player_text import check_text, tidy_lines
from infra.batch_delete import BATCH_SIZE
from infra.rate_limits import DAY

MAX_EDITS = 200


def start_thread(author: Player, board: Board, title: str, text: str) -> Post:
    """Start a thread, and return its opening post. A repeat within a day returns the same one."""
    title, text = clean_title(title), clean_text(text)
    with writing_as(author) as author:
        board = _current_board(board)
        if not may_start_thread(author, board):
            raise NotYourSeat("Only moderators start threads on this board.")
        recent = author.posts.filter(visibility.IS_SHOWN, made_at__gt=timezone.now() - DAY)
        if made := recent.filter(number=1, text=text, thread__title=title).first():
            return made
        check_may_write(author, "post", f"{title}\n\n{text}")
        thread = Thread.objects.create(board=board, title=title, starter=author)
        return _add_post(thread, author, text)


def reply(author: Player, thread: Thread, text: str, after: int | None = None) -> Post:
    """Add a post to a thread, and return it.

    `after` is the number of the last post that the author knew of. If they have posted the same
    text since, or without `after` as the thread's last post, that post is returned.
    """
    text = clean_text(text)
    with writing_as(author) as author:
        thread = _current_thread(thread)
        if not (thread.post_count or thread.subject):
            raise Refused("Every post in this thread is gone, so it takes no replies.")
        since = thread.last_number - 1 if after is None else after
        own = thread.posts.filter(visibility.IS_SHOWN, author=author, number__gt=since)
        if made := own.filter(text=text).first():
            return made
        _check_not_locked(thread, author)
        check_may_write(author, "post", text)
        return _add_post(thread, author, text)


def post_about_button(author: Player, button: Button, text: str, after: int | None = None) -> Post:
    """Reply in the button's thread, which its first post makes."""
    with writing_as(author):
        if not visibility.buttons_with_threads().filter(pk=button.pk).exists():
            raise Refused("Only a button that everyone can see has a thread.")
        thread = _thread_about(Subject.BUTTON, "", button=button)
        return reply(author, thread, text, after)


def post_about_tournament(
    author: Player, tournament_id: int, name: str, text: str, after: int | None = None
) -> Post:
    """Reply in the tournament's thread, which its first post makes."""
    with writing_as(author):
        thread = _thread_about(Subject.TOURNAMENT, name, tournament=tournament_id)
        return reply(author, thread, text, after)


def edit_post(author: Player, post: Post, text: str, title: str | None = None) -> Post:
    """Change the author's post, and the title if they gave it. The old text is kept."""
    text = clean_text(text)
    with writing_as(author) as author:
        post = _own_post(author, post)
        thread = post.thread = _current_thread(post.thread)
        if not post.is_shown:
            raise Refused("This post is hidden or deleted, so it cannot be edited.")
        title = clean_title(title) if title is not None and has_title(post) else thread.title
        is_retitled = title != thread.title
        if text == post.text and not is_retitled:
            return post
        _check_not_locked(thread, author)
        if post.revisions.count() >= MAX_EDITS:
            raise Refused(f"A post can be edited {MAX_EDITS} times. Write a new one instead.")
        check_may_write(author, "edit", f"{title}\n\n{text}" if has_title(post) else text)
        post.revisions.create(text=post.text, title=thread.title if is_retitled else "")
        post.text, post.edited_at = text, timezone.now()
        post.save(update_fields=["text", "edited_at"])
        if is_retitled:
            _set_title(thread, title)
        search_index.update(post)
        notices.retract_mentions(post)
        notices.reword(post)
        notices.announce_mentions(post, post.revisions.values_list("text", flat=True))
        return post


def delete_post(author: Player, post: Post) -> None:
    """Take the author's post out of its thread. Moderators can still read what it said."""
    with writing_as(author):
        post = _own_post(author, post)
        if not post.is_deleted:
            post.revisions.create(text=post.text)
            withdraw(Post.objects.filter(pk=post.pk), text="", is_deleted=True)


def set_hidden(post: Post, is_hidden: bool) -> None:
    """Hide a post or show it again, with the thread's title if its author gave that."""
    with forum_lock():
        row = Post.objects.filter(pk=post.pk, is_hidden=not is_hidden)
        if is_hidden:
            _hide(row)
        elif row.update(is_hidden=False):
            shown = Post.objects.get(pk=post.pk)
            if has_title(shown):
                Thread.objects.filter(pk=shown.thread_id).update(is_title_hidden=False)
                shown.thread.is_title_hidden = False
                notices.retitle(shown.thread)
            _recount([shown.thread_id])
            search_index.update(shown)
    post.is_hidden = is_hidden


def hide_all_by(player: Player) -> int:
    """Hide every post and title of the player's, and return how many posts that hid."""
    with forum_lock():
        count = player.posts.filter(visibility.IS_SHOWN).count()
        _hide(player.posts.filter(is_hidden=False))
        return count


def arrange_thread(
    moderator: Player,
    thread: Thread,
    *,
    board: Board,
    is_pinned: bool,
    is_locked: bool,
    title: str | None = None,
) -> None:
    """Retitle, move, pin or lock a thread. A button's or tournament's keeps its name."""
    with moderating_as(moderator):
        thread = _current_thread(thread)
        thread.board = _current_board(board)
        thread.is_pinned, thread.is_locked = is_pinned, is_locked
        thread.save(update_fields=["board", "is_pinned", "is_locked"])
        if title and not thread.subject and (title := clean_title(title)) != thread.title:
            opening = thread.posts.get(number=1)
            if not opening.author.is_deleted:
                opening.revisions.create(text=opening.text, title=thread.title)
            thread.is_title_hidden = False
            _set_title(thread, title)


def rename_tournament(tournament_id: int, name: str) -> None:
    """Give the tournament's thread, if it has one, the tournament's new name."""
    with forum_lock():
        for thread in Thread.objects.filter(tournament=tournament_id):
            _set_title(thread, name)


def rename_button(button: Button) -> None:
    """Have the button's thread, if it has one, found by the button's present name.

    The caller may have locked the button, which a writer waits for. So this takes no other lock.
    """
    for opening in Post.objects.filter(thread__button=button, number=1):
        search_index.reword(opening)


def withdraw(posts: QuerySet[Post], **changes: object) -> None:
    """Make changes that hide or delete these posts, and keep counts, search and notices true.

    The caller holds the forum's lock.
    """
    found = list(posts.only("thread", "number"))
    batches = [found[at : at + BATCH_SIZE] for at in range(0, len(found), BATCH_SIZE)]
    for batch in batches:
        Post.objects.filter(pk__in=[post.pk for post in batch]).update(**changes)
        PostWords.objects.filter(post__in=batch).delete()
    _recount({post.thread_id for post in found})
    for batch in batches:
        notices.retract(batch)


def may_start_thread(viewer: visibility.Viewer, board: Board) -> bool:
    return not board.is_for_news or is_moderator(viewer)


def has_title(post: Post) -> bool:
    """Return True if the post's author gave the thread its title, with this post."""
    return post.number == 1 and not post.thread.subject


def clean_text(text: str) -> str:
    """Return a post's text as it would be saved, or raise `Refused`."""
    if not (text := tidy_lines(text)):
        raise Refused("Type your post first.")
    check_text(text, MAX_POST_LENGTH, "A post")
    return text


def clean_title(title: str) -> str:
    """Return a title as it would be saved, on one line, or raise `Refused`."""
    title = " ".join(title.split())
    check_text(title, MAX_TITLE_LENGTH, "A title")
    if not any(character.isprintable() and character != " " for character in title):
        raise Refused("Give the thread a title.")
    return title


def _add_post(thread: Thread, author: Player, text: str) -> Post:
    post = thread.posts.create(number=thread.last_number + 1, author=author, text=text)
    thread.last_number, thread.post_count = post.number, thread.post_count + 1
    thread.last_post, thread.last_post_at = post, post.made_at
    thread.save(update_fields=["last_number", "post_count", "last_post", "last_post_at"])
    search_index.update(post)
    ThreadMark.objects.get_or_create(player=author, thread=thread)
    author.thread_marks.filter(thread=thread, is_following=None).update(is_following=True)
    notices.announce(post)
    return post


def _thread_about(subject: Subject, title: str, **which: object) -> Thread:
    if thread := Thread.objects.filter(**which).first():
        return thread
    board, _ = Board.objects.get_or_create(subject=subject, defaults={"name": subject.label})
    return Thread.objects.create(board=board, subject=subject, title=title, **which)


def _hide(posts: QuerySet[Post]) -> None:
    titled = Thread.objects.filter(subject="", pk__in=posts.filter(number=1).values("thread"))
    threads = list(titled)
    titled.update(is_title_hidden=True)
    withdraw(posts, is_hidden=True)
    for thread in threads:
        thread.is_title_hidden = True
        notices.retitle(thread)


def _set_title(thread: Thread, title: str) -> None:
    thread.title = title
    thread.save(update_fields=["title", "is_title_hidden"])
    search_index.update(thread.posts.get(number=1))
    notices.retitle(thread)


def _recount(thread_ids: Collection[int]) -> None:
    for pk in thread_ids:
        shown = Post.objects.filter(visibility.IS_SHOWN, thread=pk)
        last = shown.order_by("number").only("made_at").last()
        when = {"last_post_at": last.made_at} if last else {}
        Thread.objects.filter(pk=pk).update(post_count=shown.count(), last_post=last, **when)


def _check_not_locked(thread: Thread, author: Player) -> None:
    if thread.is_locked and not is_moderator(author):
        raise Refused("This thread is locked.")


def _own_post(author: Player, post: Post) -> Post:
    if own := Post.objects.filter(pk=post.pk, author=author).first():
        return own
    raise NotYourSeat("Only its author can change a post.")


def _current_thread(thread: Thread) -> Thread:
    if current := visibility.open_threads().filter(pk=thread.pk).first():
        return current
    raise Refused("This thread's button is no longer public.")


def _current_board(board: Board) -> Board:
    if current := Board.objects.filter(pk=board.pk).first():
        return current
    raise Refused("That board has been removed.")
