from django import template
from django.conf import settings
from django.urls import reverse

from accounts.addresses import must_confirm
from accounts.models import Player
from accounts.safety.reports import reports_for
from accounts.sign_in import connections, factors

register = template.Library()
register.filter(must_confirm)
register.filter(factors.factors_of)
register.simple_tag(connections.configured, name="sign_in_providers")

_AREA = {
    "account_email": "Account",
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
    return [(reverse(route), title) for route, title in _AREA.items()]


@register.simple_tag
def site_sends_mail() -> bool:
    return bool(settings.BUTTONMEN_SENDS_MAIL)


@register.simple_tag
def open_reports(staff: Player) -> int:
    if not (staff.is_staff and staff.has_perm("accounts.view_report")):
        return 0
    return reports_for(staff).filter(handled_at=None).count()
