from typing import Any

from allauth.account.admin import EmailAddressAdmin  # noqa: F401 (registers what we remove below)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.forms import ModelForm
from django.http import HttpRequest

from accounts.actions import set_address
from accounts.models import Player

# An address is edited on its player's page alone, so that the two cannot disagree.
admin.site.unregister(EmailAddress)

IDENTITY = ["username", "email", "email_confirmed"]
DATES = ["date_joined", "last_login", "last_active_at"]


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = [*IDENTITY, "is_active", "is_staff", "date_joined"]
    list_filter = ["email_confirmed", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    readonly_fields = DATES
    add_fieldsets = [(None, {"fields": [*IDENTITY, "password1", "password2"]})]
    fieldsets = [
        (None, {"fields": [*IDENTITY, "password", "is_active"]}),
        ("Admin rights", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": [*DATES]}),
    ]

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Any]", change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        if {"email", "email_confirmed"} & set(form.changed_data):
            set_address(obj, obj.email, confirmed=obj.email_confirmed)
