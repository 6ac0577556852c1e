"""Template tags for the club's settings and its announcement. None runs a query."""

from django import template

from accounts.current_club import last_read
from accounts.guests import guest_of
from community.club.dismissal import has_dismissed

register = template.Library()

register.simple_tag(last_read, name="this_club")


@register.simple_tag(takes_context=True)
def announcement_to_show(context: template.Context) -> str:
    """Return the announcement, unless it is dismissed or is for members and this is a visitor."""
    club, request = last_read(), context.get("request")
    if not (club.announcement and request and hasattr(request, "user")):
        return ""
    may_read = club.visitors_may_look or (request.user.is_authenticated and not guest_of(request))
    is_shown = may_read and not has_dismissed(request, club.announcement_number)
    return club.announcement if is_shown else ""
