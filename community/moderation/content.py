"""Find what a player has written, and copy it for a report or the log."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.urls import reverse

from accounts.models import Picture, Player, Report
from community.forum.actions import has_title
from community.forum.visibility import open_threads, readable_posts
from community.models.forum import Post
from community.models.moderation import Decision
from community.models.private_messages import PrivateMessage
from community.models.profiles import Profile
from games.models import Button

Target = Decision.Target


class Content(NamedTuple):
    """A post, message, profile or button as it is now, or a player's words in one game."""

    kind: Target
    id: int
    author: Player
    text: str = ""
    url: str = ""  # a private message has none
    is_hidden: bool = False
    picture: bytes | None = None

    @property
    def noun(self) -> str:
        if self.kind == Target.GAME:
            return f"chat and description in game {self.id}"
        return str(self.kind.label).lower()

    def differs_from(self, report: Report) -> bool:
        """Return True if the words or the picture are no longer those that were reported."""
        return self.text != report.content or (self.picture or b"") != bytes(report.picture or b"")


def find(kind: str, pk: int) -> Content | None:
    """Return the content, or None if it is gone. The caller checks who may read it."""
    return _FINDERS[kind](pk) if kind in _FINDERS else None


def reportable(reader: Player, kind: str, pk: int) -> Content | None:
    """Return somebody else's content that the reader can see on the site, or None."""
    content = find(kind, pk)
    if content is None or content.is_hidden or content.author == reader:
        return None
    if content.author.is_deleted:
        return None
    match content.kind:
        case Target.POST:
            # They may block its author first, and report it afterwards.
            viewer = AnonymousUser() if content.author.pk in reader.blocked_ids else reader
            is_seen = readable_posts(viewer).filter(pk=pk).exists()
        case Target.MESSAGE:
            is_seen = reader.received_messages.filter(pk=pk).exists()
        case Target.BUTTON:
            is_seen = Button.objects.public().filter(pk=pk).exists()
        case _:
            is_seen = content.author.is_active
    return content if is_seen else None


def without_report(kind: str, pk: int) -> Content | None:
    """Return content that a moderator may open though nobody has reported it, or None."""
    match kind:
        case Target.POST:
            is_open = Post.objects.filter(pk=pk, thread__in=open_threads()).exists()
        case Target.BUTTON:
            listed = Q(sharing=Button.Sharing.PUBLIC) | Q(barred_from_list=True)
            is_open = Button.objects.filter(listed, pk=pk).exists()
        case _:
            is_open = kind == Target.PROFILE
    return find(kind, pk) if is_open else None


def of_report(report: Report) -> Content | None:
    """Return what the report is about, if that still exists."""
    if report.game is not None:
        return Content(Target.GAME, report.game, report.reported)
    content = find(report.kind, report.target) if report.target else None
    return content if content and content.author == report.reported else None


def _post(pk: int) -> Content | None:
    posts = Post.objects.filter(pk=pk, is_deleted=False).select_related("author", "thread")
    if not (post := posts.first()):
        return None
    text = f"Title: {post.thread.title}\n\n{post.text}" if has_title(post) else post.text
    return Content(Target.POST, pk, post.author, text, post.get_absolute_url(), post.is_hidden)


def _message(pk: int) -> Content | None:
    if not (message := PrivateMessage.objects.filter(pk=pk).select_related("author").first()):
        return None
    return Content(Target.MESSAGE, pk, message.author, message.text, is_hidden=message.is_hidden)


def _profile(pk: int) -> Content | None:
    """Return a profile. That of a player who has written none is blank."""
    people = Player.objects.filter(level="", is_guest=False, is_deleted=False)
    if not (player := people.filter(pk=pk).first()):
        return None
    profile = Profile.objects.filter(pk=pk).first() or Profile()
    parts = {
        "Pronouns": profile.pronouns,
        "Vacation message": profile.vacation_message if player.is_on_vacation else "",
        "About": profile.about,
    }
    text = "\n".join(f"{label}: {words}" for label, words in parts.items() if words)
    picture = Picture.objects.filter(pk=pk).first()
    url = reverse("stats:player", args=[player.username])
    image = bytes(picture.image) if picture else None
    return Content(Target.PROFILE, pk, player, text, url, profile.is_hidden, image)


def _button(pk: int) -> Content | None:
    button = Button.objects.filter(pk=pk, set=None).select_related("author").first()
    if button is None or button.author is None:
        return None
    text, url = f"{button.name}\n{button.recipe}", button.get_absolute_url()
    return Content(Target.BUTTON, pk, button.author, text, url, button.barred_from_list)


_FINDERS: dict[str, Callable[[int], Content | None]] = {
    Target.POST: _post,
    Target.MESSAGE: _message,
    Target.PROFILE: _profile,
    Target.BUTTON: _button,
}
