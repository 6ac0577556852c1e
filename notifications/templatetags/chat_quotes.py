"""The template filter that splits chat into lines for a mail, once its markup is taken out."""

from django import template

from notifications.mail.chat_quotes import quoted_lines

register = template.Library()

register.filter(quoted_lines)
