from typing import Any

from allauth.account.admin import EmailAddressAdmin  # noqa: F401 (registers what we remove below)
from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse

from accounts.actions import set_address
from accounts.admin.closing import DELETION, SUSPENSION, log
from accounts.leaving.actions import reinstate
from accounts.models import Player

# An address is edited on its player's page alone, so that the two cannot disagree.
admin.site.unregister(EmailAddress)

IDENTITY = ["username", "email", "email_confirmed"]
DATES = ["date_joined", "last_login", "last_active_at"]


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = [*IDENTITY, "is_active", "is_staff", "date_joined"]
    list_filter = ["email_confirmed", "is_active", "is_deleted", "is_staff", "is_bot"]
    search_fields = ["username", "email"]
    readonly_fields = ["is_active", *DATES]
    actions = ["suspend", "reinstate", "erase"]
    add_fieldsets = [(None, {"fields": [*IDENTITY, "password1", "password2"]})]
    fieldsets = [
        (None, {"fields": [*IDENTITY, "password", "is_active", "is_bot"]}),
        ("Admin rights", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": [*DATES]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """A computer has no account to change or close."""
        return super().get_queryset(request).filter(level="")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return not (obj and obj.is_deleted) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Django's own deletion would leave the name in its log, and list who had blocked them."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return super().has_delete_permission(request)

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        return SUSPENSION.ask_or_do(request, chosen, chosen.filter(is_active=True))

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        suspended = chosen.filter(is_active=False, is_deleted=False)
        for player in suspended:
            reinstate(player)
            log(request, player, "Reinstated")
        messages.success(request, f"Reinstated: {', '.join(map(str, suspended)) or 'nobody'}.")

    @admin.action(description="Delete the accounts", permissions=["erase"])
    def erase(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        return DELETION.ask_or_do(request, chosen, chosen.filter(is_deleted=False))

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Any]", change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        if {"email", "email_confirmed"} & set(form.changed_data):
            set_address(obj, obj.email, confirmed=obj.email_confirmed)
