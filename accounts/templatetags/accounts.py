"""Template tags for the account pages: their menu, the providers, and the count of reports."""

from django import template
from django.conf import settings
from django.urls import reverse

from accounts.current_club import club
from accounts.guest_departures import MAX_IDLE_TIME
from accounts.guests import guest_of
from accounts.mailable_address import must_confirm
from accounts.models import Player
from accounts.safety.reports import reports_visible_to
from accounts.sign_in import provider_accounts, second_factors

register = template.Library()
register.filter(guest_of)
register.filter(must_confirm)
register.filter(second_factors.factors_of)
register.simple_tag(provider_accounts.configured_providers, name="sign_in_providers")

_ACCOUNT_PAGES = {
    "account_email": "Account",
    "people:edit_profile": "Profile",
    "play_preferences": "Play",
    "notice_preferences": "Notifications",
    "vacation": "Vacation",
    "account_change_password": "Password",
    "mfa_index": "Security",
    "blocked_players": "Blocked players",
    "api_tokens": "Bots",
    "your_data": "Your data",
}


@register.simple_tag
def account_pages() -> list[tuple[str, str]]:
    """Return the URL and title of each page in the account menu."""
    return [(reverse(route), title) for route, title in _ACCOUNT_PAGES.items()]


@register.simple_tag
def guest_idle_days() -> int:
    return MAX_IDLE_TIME.days


@register.simple_tag
def site_takes_guests() -> bool:
    return club().takes_guests


@register.simple_tag
def site_sends_mail() -> bool:
    return bool(settings.BUTTONMEN_SENDS_MAIL)


@register.simple_tag
def open_reports(staff: Player) -> int:
    """Return how many unhandled reports this player may see, which is 0 unless they are staff."""
    if not (staff.is_staff and staff.has_perm("accounts.view_report")):
        return 0
    return reports_visible_to(staff).filter(handled_at=None).count()
