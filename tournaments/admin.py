"""The admin for tournaments. Staff play too, so it is read-only and shows nobody's buttons."""

from typing import cast

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from games.admin.game_records import ReadOnly, RecordAdmin
from games.admin.typed_bases import TabularInline
from games.errors import Refused
from tournaments import actions
from tournaments.actions.checks import STAFF_PERMISSION
from tournaments.models import Entry, Tournament


class EntryInline(ReadOnly, TabularInline):
    model = Entry
    fields = ["player", "status", "seed", "place", "is_winner"]
    ordering = ["place", "seed", "pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("player")


@admin.register(Tournament)
class TournamentAdmin(RecordAdmin):
    list_display = ["name", "organiser", "format", "status", "round", "created_at"]
    list_filter = ["status"]
    lookups = ("status__exact",)
    search_fields = ["name", "=organiser__username"]
    exclude = ["request_key", "reserve"]
    inlines = [EntryInline]
    actions = ["cancel"]

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(STAFF_PERMISSION)

    @admin.action(description="Cancel the selected tournaments", permissions=["cancel"])
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        """Ask for confirmation, and then cancel the selected tournaments."""
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {
                "title": "Cancel these tournaments?",
                "warning": "Their players are told, and games under way go on as ordinary games. "
                "Nobody can undo this.",
                "action": "cancel",
                "chosen": chosen,
                "affected": chosen,
            }
            return render(request, "accounts/admin/confirm.html", context)
        for tournament in chosen:
            try:
                actions.cancel(tournament.pk, cast(Player, request.user))
            except Refused as refusal:
                messages.error(request, f"{tournament}: {refusal}")
            else:
                messages.success(request, f"Cancelled: {tournament}.")
        return None
