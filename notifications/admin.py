"""The read-only admin for notices and mails."""

from django.contrib import admin

from games.admin import RecordAdmin
from notifications.models import Mail, Notice


@admin.register(Notice)
class NoticeAdmin(RecordAdmin):
    list_display = ["__str__", "player", "game", "created_at", "due_at", "mail"]
    list_select_related = ["player", "game", "mail"]
    search_fields = ["=player__username"]


@admin.register(Mail)
class MailAdmin(RecordAdmin):
    list_display = ["__str__", "player", "due_at", "tries", "sent_at", "last_error"]
    search_fields = ["=player__username"]
