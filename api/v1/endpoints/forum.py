"""Endpoints that read, search and post in the forum."""

from datetime import datetime
from typing import Annotated

from django.conf import settings
from django.http import Http404
from ninja import Query, Router
from pydantic import Field

from api.v1.auth import ApiRequest
from api.v1.base_schemas import (
    MAX_SAFE_INTEGER,
    NO_NUL_PATTERN,
    LimitQuery,
    Page,
    Paging,
    RequestBody,
    ResponseBody,
)
from api.v1.endpoints.players import Player
from api.v1.errors import ApiError
from community.forum import actions, listings, search, unread, visibility
from community.models import forum as models
from games.errors import Refused
from tournaments import actions as tournaments
from tournaments.models import Tournament

Text = Annotated[str, Field(min_length=1, max_length=models.MAX_POST_LENGTH)]
Title = Annotated[str, Field(min_length=1, max_length=models.MAX_TITLE_LENGTH)]
Number = Annotated[int, Field(ge=0, le=MAX_SAFE_INTEGER)]

router = Router(tags=["Forum"])


class Board(ResponseBody):
    id: int
    name: str
    description: str
    may_start_thread: bool


class BoardPage(Page[Board]):
    pass


class Thread(ResponseBody):
    id: int
    url: str
    board: int
    title: str
    button: int | None = Field(description="The one that it is about.")
    tournament: int | None = Field(description="The one that it is about.")
    pinned: bool
    locked: bool
    posts: int
    last_post_at: datetime
    unread: bool


class ThreadPage(Page[Thread]):
    pass


class ThreadFilter(Paging):
    board: Number | None = None
    button: Number | None = None
    tournament: Number | None = None
    unread: bool = Field(
        default=False, description="Only those with a post that you have not read."
    )
    following: bool = Field(default=False, description="Only those that you follow.")


class Post(ResponseBody):
    id: int = Field(description="Later is higher, in the whole forum.")
    url: str
    thread: int
    number: int = Field(description="Its place in the thread. Some numbers may be missing.")
    author: Player
    text: str = Field(description="As it was typed, with its markup.")
    made_at: datetime
    edited_at: datetime | None


class PostPage(Page[Post]):
    pass


class PostFilter(LimitQuery):
    after: Number = Field(default=0, description="The last number that you have.")


class PostSearch(LimitQuery):
    q: str = Field(default="", max_length=search.MAX_QUERY_LENGTH, pattern=NO_NUL_PATTERN)
    by: str = Field(default="", max_length=search.MAX_QUERY_LENGTH, description="A player's name.")
    before: Number | None = Field(default=None, description="The `older` of the last reply.")


class FoundPosts(PostPage):
    older: int | None = Field(description="Send it as `before` for the next of these.")


class NewThread(RequestBody):
    title: Title
    text: Text


class NewPost(RequestBody):
    text: Text
    after: Number | None = Field(
        default=None,
        description="The last number that you have. If you have posted the same since then, or "
        "without this as the last post, the reply is that post, and it is not posted twice.",
    )


class PostEdit(RequestBody):
    text: Text
    title: Title | None = Field(default=None, description="If this post started the thread.")


class ThreadMark(RequestBody):
    read: Number | None = Field(default=None, description="The last number that you have read.")
    following: bool | None = None


@router.get("/forum/boards", response=BoardPage, summary="The forum's boards")
def list_boards(request: ApiRequest, wanted: Query[Paging]) -> BoardPage:
    found, more = wanted.paginate(models.Board.objects.all())
    items = [
        Board(
            id=board.pk,
            name=board.name,
            description=board.description,
            may_start_thread=actions.may_start_thread(request.player, board),
        )
        for board in found
    ]
    return BoardPage(items=items, more=more)


@router.post("/forum/boards/{int:id}/threads", response=Post, summary="Start a thread")
def start_thread(request: ApiRequest, id: int, new: NewThread) -> Post:
    """The reply is its first post. The same title and text within a day give the same post."""
    if not (board := models.Board.objects.filter(pk=id).first()):
        raise Http404("There is no such board.")
    return _post(actions.start_thread(request.player, board, new.title, new.text))


@router.get("/forum/threads", response=ThreadPage, summary="The forum's threads")
def list_threads(request: ApiRequest, wanted: Query[ThreadFilter]) -> ThreadPage:
    """The one with the latest post is first."""
    player = request.player
    threads = (
        unread.Unread(player).threads() if wanted.unread else visibility.listed_threads(player)
    )
    if wanted.following:
        threads = threads.filter(marks__player=player, marks__is_following=True)
    which = wanted.model_dump(include={"board", "button", "tournament"}, exclude_none=True)
    newest = threads.filter(**which).order_by(*listings.NEWEST_FIRST)
    ids, more = wanted.paginate(newest.values_list("pk", flat=True))
    return ThreadPage(items=_threads(request, ids), more=more)


@router.get("/forum/threads/{int:id}", response=Thread, summary="A thread")
def read_thread(request: ApiRequest, id: int) -> Thread:
    return _threads(request, [_get_thread(request, id).pk])[0]


@router.post("/forum/threads/{int:id}/mark", response=Thread, summary="Mark read, or follow")
def mark_thread(request: ApiRequest, id: int, mark: ThreadMark) -> Thread:
    """No other call marks anything as read."""
    thread = _get_thread(request, id)
    if mark.read is not None:
        unread.mark_read(request.player, thread, mark.read)
    if mark.following is not None:
        unread.set_following(request.player, thread, mark.following)
    return _threads(request, [id])[0]


@router.get("/forum/threads/{int:id}/posts", response=PostPage, summary="A thread's posts")
def list_posts(request: ApiRequest, id: int, wanted: Query[PostFilter]) -> PostPage:
    """Oldest first, without those that are hidden, deleted or across a block."""
    posts = visibility.readable_posts(request.player).select_related("author")
    later = posts.filter(thread=_get_thread(request, id), number__gt=wanted.after)
    found, more = wanted.first(later.order_by("number"))
    return PostPage(items=list(map(_post, found)), more=more)


@router.post("/forum/threads/{int:id}/posts", response=Post, summary="Reply")
def reply_to_thread(request: ApiRequest, id: int, new: NewPost) -> Post:
    return _post(actions.reply(request.player, _get_thread(request, id), new.text, new.after))


@router.post("/forum/buttons/{int:id}/posts", response=Post, summary="Post about a button")
def post_about_button(request: ApiRequest, id: int, new: NewPost) -> Post:
    """The first post makes its thread."""
    if not (button := visibility.buttons_with_threads().filter(pk=id).first()):
        raise Http404("There is no such public button.")
    return _post(actions.post_about_button(request.player, button, new.text, new.after))


@router.post("/forum/tournaments/{int:id}/posts", response=Post, summary="Post about a tournament")
def post_about_tournament(request: ApiRequest, id: int, new: NewPost) -> Post:
    """The first post makes its thread."""
    if not Tournament.objects.filter(pk=id).exists():
        raise Http404("There is no such tournament.")
    return _post(tournaments.post_about(id, request.player, new.text, new.after))


@router.post("/forum/posts/{int:id}/edit", response=Post, summary="Edit your post")
def edit_post(request: ApiRequest, id: int, edit: PostEdit) -> Post:
    return _post(actions.edit_post(request.player, _get_own(request, id), edit.text, edit.title))


@router.post("/forum/posts/{int:id}/delete", response=Post, summary="Delete your post")
def delete_post(request: ApiRequest, id: int) -> Post:
    """The reply is the post, with no text."""
    actions.delete_post(request.player, _get_own(request, id))
    return _post(_get_own(request, id))


@router.get("/forum/search", response=FoundPosts, summary="Search the forum")
def search_posts(request: ApiRequest, wanted: Query[PostSearch]) -> FoundPosts:
    """The posts with every word of `q`, newest first. With neither `q` nor `by`, none."""
    try:
        author = search.author_named(wanted.by)
        found = search.find_posts(request.player, wanted.q, author, wanted.before, wanted.limit)
    except Refused as refusal:
        raise ApiError("invalid", str(refusal)) from None
    posts, older = found
    return FoundPosts(items=list(map(_post, posts)), more=older is not None, older=older)


def _get_thread(request: ApiRequest, id: int) -> models.Thread:
    if thread := visibility.readable_threads(request.player).filter(pk=id).first():
        return thread
    raise Http404("There is no such thread.")


def _get_own(request: ApiRequest, id: int) -> models.Post:
    if post := request.player.posts.filter(pk=id).first():
        return post
    raise Http404("You have no such post.")


def _threads(request: ApiRequest, ids: list[int]) -> list[Thread]:
    rows = listings.thread_rows(request.player, unread.Unread(request.player), ids)
    return [
        Thread(
            id=thread.pk,
            url=settings.SITE_URL + thread.get_absolute_url(),
            board=thread.board_id,
            title=thread.name,
            button=thread.button_id,
            tournament=thread.tournament,
            pinned=thread.is_pinned,
            locked=thread.is_locked,
            posts=thread.post_count,
            last_post_at=thread.last_post_at,
            unread=is_unread,
        )
        for thread, _, is_unread in rows
    ]


def _post(post: models.Post) -> Post:
    return Post(
        id=post.pk,
        url=settings.SITE_URL + post.get_absolute_url(),
        thread=post.thread_id,
        number=post.number,
        author=Player.of(post.author),
        text=post.text,
        made_at=post.made_at,
        edited_at=post.edited_at,
    )
