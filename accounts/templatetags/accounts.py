from django import template

from accounts.addresses import must_confirm

register = template.Library()
register.filter(must_confirm)
