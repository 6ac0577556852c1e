from django import template
from django.conf import settings
from django.urls import reverse

from accounts.addresses import must_confirm

register = template.Library()
register.filter(must_confirm)

_AREA = {
    "account_email": "Account",
    "play_preferences": "Play",
    "notice_preferences": "Notifications",
    "vacation": "Vacation",
    "account_change_password": "Password",
}


@register.simple_tag
def account_pages() -> list[tuple[str, str]]:
    return [(reverse(route), title) for route, title in _AREA.items()]


@register.simple_tag
def site_sends_mail() -> bool:
    return bool(settings.BUTTONMEN_SENDS_MAIL)
