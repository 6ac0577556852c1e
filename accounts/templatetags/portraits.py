"""Template tags that show portraits. A portrait goes beside a name, so it has no text of its own.

The sizes are "tiny" (in a line of text), "small", "medium" and "large".
"""

from collections.abc import Mapping

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Player
from accounts.portraits.addresses import character_url, portrait_url, seed_url

register = template.Library()


@register.simple_tag
def portrait(player: Player | None, size: str = "small") -> SafeString:
    """Render a player's portrait, or a blank one if there is no player."""
    return portrait_at(portrait_url(player or None), size)


@register.simple_tag
def previous_portrait(player: Player) -> SafeString:
    """Render the portrait that the player had before their last reroll."""
    return portrait_at(seed_url(player.previous_portrait_seed or player.pk), "tiny")


@register.simple_tag
def character_portrait(
    seed: str, features: Mapping[str, str] | None = None, size: str = "small", **more: str
) -> SafeString:
    """Render a fixed character's portrait. The seed decides any feature that is not given."""
    return portrait_at(character_url(seed, {**(features or {}), **more}), size)


@register.simple_tag
def portrait_at(url: str, size: str = "small") -> SafeString:
    """Render the portrait at an address from `accounts.portraits.addresses`."""
    loading = "lazy" if size == "tiny" else "eager"  # a list may have hundreds of tiny ones
    image = '<img class="portrait portrait-{}" loading="{}" src="{}" alt="">'
    return format_html(image, size, loading, url)
