from django import template
from django.conf import settings

from accounts.addresses import must_confirm

register = template.Library()
register.filter(must_confirm)


@register.simple_tag
def site_sends_mail() -> bool:
    return bool(settings.BUTTONMEN_SENDS_MAIL)
