"""A thread's posts as one viewer sees them."""

from dataclasses import dataclass

from django.db.models import BooleanField, ExpressionWrapper, QuerySet

from accounts.safety.moderators import is_moderator
from community.forum import visibility
from community.forum.visibility import Viewer
from community.models.forum import POSTS_PER_PAGE, Post


@dataclass(frozen=True)
class ShownPost:
    post: Post
    viewer: Viewer
    is_blocked: bool = False

    @property
    def is_own(self) -> bool:
        return self.post.author_id == self.viewer.pk

    @property
    def absence(self) -> str:
        """Return the line that stands in for the post, or nothing if its text is shown."""
        if self.post.is_deleted:
            return "This post was deleted."
        if self.post.is_hidden and not (self.is_own or is_moderator(self.viewer)):
            return "A moderator hid this post."
        return "This post is by a player you have blocked." if self.is_blocked else ""

    @property
    def has_history(self) -> bool:
        """Return True if the viewer is a moderator, and the post has an earlier text."""
        is_changed = self.post.edited_at or self.post.is_deleted
        return bool(is_changed) and is_moderator(self.viewer) and not self.post.author.is_deleted


def shown_posts(viewer: Viewer, posts: QuerySet[Post]) -> list[ShownPost]:
    """Return one page's posts in order.

    A post by somebody who has blocked the viewer leaves no trace.
    """
    is_blocked = ExpressionWrapper(visibility.is_blocked(viewer, "author"), BooleanField())
    found = posts.select_related("author").annotate(is_blocked=is_blocked).order_by("number")
    return [
        ShownPost(post, viewer, post.is_blocked)
        for post in found[:POSTS_PER_PAGE]  # or PostgreSQL plans for most of a long thread
        if not post.is_blocked or (viewer.is_authenticated and post.author_id in viewer.blocked_ids)
    ]
