from django.contrib import admin

from games.admin import RecordAdmin
from notifications.models import Notice


@admin.register(Notice)
class NoticeAdmin(RecordAdmin):
    list_display = ["__str__", "seat", "due_at", "tries", "sent_at", "last_error"]
