"""The read-only admin for notices and mails."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin import RecordAdmin
from notifications.models import Mail, Notice


@admin.register(Notice)
class NoticeAdmin(RecordAdmin):
    list_display = ["__str__", "player", "game", "created_at", "due_at", "mail"]
    list_select_related = ["player", "game", "mail"]
    search_fields = ["=player__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """Leave out the notices of private messages, which name the writer and quote them."""
        return super().get_queryset(request).exclude(kind=Notice.Kind.MESSAGE)


@admin.register(Mail)
class MailAdmin(RecordAdmin):
    list_display = ["__str__", "player", "due_at", "tries", "sent_at", "last_error"]
    search_fields = ["=player__username"]
