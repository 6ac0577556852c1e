"""The admin's pages for reading and handling players' reports."""

from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from accounts.admin.confirmed_actions import SUSPENSION
from accounts.models import Player, Report
from accounts.safety import address_marks, reports


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = [
        "__str__",
        "reported_player",
        "kind",
        "reason",
        "excerpt",
        "reporter",
        "made_at",
        "handled_at",
    ]
    list_filter = [("handled_at", admin.EmptyFieldListFilter), "reason"]
    ordering = [F("handled_at").desc(nulls_first=True), "made_at"]
    search_fields = ["=reported__username", "=reported_name", "=reporter__username"]
    fields = readonly_fields = (
        *("reported", "reported_name", "reporter", "reason", "text"),
        *("kind", "content", "game_link", "chat", "made_at", "handled_at"),
    )
    actions = ["mark_handled", "suspend"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        visible = reports.reports_visible_to(cast(Player, request.user))
        return visible.select_related("reporter", "reported")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Allow the list's actions, but keep a report's own page read-only."""
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["accounts.change_player", "accounts.change_report"])

    @admin.display(description="Reported", ordering="reported")
    def reported_player(self, report: Report) -> str:
        now, then = report.reported.username, report.reported_name
        return now if now == then else f"{now} (was {then})"

    @admin.display(description="Text")
    def excerpt(self, report: Report) -> str:
        return Truncator(report.text).chars(60)

    @admin.display(description="Game")
    def game_link(self, report: Report) -> str:
        if report.game is None:
            return "None"
        address = reverse("game", args=[report.game])
        return format_html('<a href="{}">Game {}</a>', address, report.game)

    @admin.action(description="Mark as handled", permissions=["change"])
    def mark_handled(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        count = reports.mark_handled(chosen, cast(Player, request.user))
        messages.success(request, f"Marked as handled: {count}.")

    @admin.action(description="Suspend the reported players", permissions=["suspend"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Report]) -> HttpResponse | None:
        """Suspend the reported players once confirmed, and mark the reports as handled."""
        reported = Player.objects.filter(pk__in=chosen.values("reported"))
        players = address_marks.suspendable(reported)
        question = SUSPENSION.ask_or_do(request, chosen, players)
        if question is None:
            count = reports.mark_handled(chosen, cast(Player, request.user), were_acted_on=True)
            messages.success(request, f"Marked as handled: {count}.")
        return question
