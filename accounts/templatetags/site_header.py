"""The template tag that tells the header of every page whether a guest is asking."""

from django import template

from accounts.guests import guest_of

register = template.Library()


@register.simple_tag(takes_context=True)
def is_guest(context: template.Context) -> bool:
    """Return True if a guest is asking. An error page may not know who is."""
    request = context.get("request")
    return request is not None and hasattr(request, "user") and guest_of(request) is not None
