"""Template tags that show a button's or a tournament's thread on its page."""

from django import template
from django.db.models import Q
from django.template import RequestContext
from django.urls import reverse

from accounts.safety.moderators import is_moderator
from community.forum import visibility
from community.forum.web.drafts import Draft
from community.forum.web.shown_posts import ShownPost
from community.models.forum import Thread
from games.models import Button

LATEST_POSTS = 3

register = template.Library()


@register.inclusion_tag("community/forum/_panel.html", takes_context=True)
def button_thread(context: RequestContext, button: Button) -> dict[str, object]:
    """Render the latest posts about a button that everyone can see, and the form for another."""
    if button.is_workshop and not visibility.buttons_with_threads().filter(pk=button.pk).exists():
        return {}
    return _panel(context, Q(button=button), reverse("forum:about_button", args=[button.slug]))


@register.inclusion_tag("community/forum/_panel.html", takes_context=True)
def tournament_thread(context: RequestContext, tournament_id: int) -> dict[str, object]:
    """Render the latest posts about a tournament, and the form for another."""
    action = reverse("tournaments:post", args=[tournament_id])
    return _panel(context, Q(tournament=tournament_id), action)


def _panel(context: RequestContext, which: Q, action: str) -> dict[str, object]:
    viewer = context.request.user
    panel = {"action": action, "user": viewer, "request": context.request}
    if not (thread := Thread.objects.filter(which).first()):
        return panel | {"draft": Draft(after=0), "is_open": True}
    posts = visibility.readable_posts(viewer).filter(thread=thread).select_related("author")
    latest = [ShownPost(post, viewer) for post in posts.order_by("-number")[:LATEST_POSTS]]
    return panel | {
        "thread": thread,
        "posts": latest[::-1],
        "draft": Draft(after=thread.last_number),
        "is_open": not thread.is_locked or is_moderator(viewer),
    }
