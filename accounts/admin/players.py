"""The admin's pages for players: editing, suspending, reinstating and deleting accounts."""

from functools import partial
from typing import Any

from allauth.account.admin import EmailAddressAdmin  # noqa: F401 (registers what we remove below)
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ReauthenticationRequired
from allauth.mfa.admin import AuthenticatorAdmin  # noqa: F401 (likewise)
from allauth.mfa.models import Authenticator
from allauth.socialaccount.admin import SocialAccountAdmin  # noqa: F401 (likewise)
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actions import set_address
from accounts.admin.confirmed_actions import DELETION, FACTOR_REMOVAL, SUSPENSION, log_admin_action
from accounts.allauth_adapter import site_adapter
from accounts.models import Player
from accounts.safety import address_marks
from accounts.sign_in import provider_accounts, second_factors
from accounts.suspension_and_deletion import reinstate
from infra.internals import allauth_flows

# An address is edited on its player's page alone, so that the two cannot disagree.
admin.site.unregister(EmailAddress)
# These would show secrets, and let staff attach a way in to somebody else's account.
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken])

IDENTITY_FIELDS = ["username", "email", "email_confirmed"]
DATE_FIELDS = ["date_joined", "last_login", "last_active_at"]


class BarredAddressMixin:
    """Refuse a change to an address that another account's suspension bars."""

    def clean_email(self: Any) -> str:
        email: str = self.cleaned_data["email"]
        holders = address_marks.marks_of(email).filter(is_suspended=True)
        holder = holders.exclude(player=self.instance.pk).first()
        if holder and "email" in self.changed_data:
            raise ValidationError(f"The suspension of {holder.player} bars that address.")
        return email


class AddPlayerForm(BarredAddressMixin, AdminUserCreationForm):  # type: ignore[type-arg]
    pass


class ChangePlayerForm(BarredAddressMixin, UserChangeForm):  # type: ignore[type-arg]
    pass


@reauthentication_required
def _require_password(request: HttpRequest) -> None:
    """Ask staff for their password, unless they just gave it. allauth then repeats the request."""


def _require_password_before_form(request: HttpRequest) -> HttpResponse | None:
    """Ask for the password as `_require_password` does, but discard a posted form.

    The form holds a new password, which allauth would store in the session.
    """
    try:
        _require_password(request)
    except ReauthenticationRequired:
        if request.method != "POST":
            raise
        messages.warning(request, "Nothing was saved. Give your password, then fill it in again.")
        return redirect(request.get_full_path())
    return None


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    form, add_form = ChangePlayerForm, AddPlayerForm
    list_display = [*IDENTITY_FIELDS, "is_active", "is_staff", "date_joined"]
    list_filter = [
        "email_confirmed",
        "is_active",
        "is_deleted",
        "is_staff",
        "is_moderator",
        "is_bot",
    ]
    search_fields = ["username", "email"]
    readonly_fields = ["is_active", "second_factors", "providers", *DATE_FIELDS]
    actions = ["suspend", "reinstate", "remove_second_factors", "erase"]
    add_fieldsets = [(None, {"fields": [*IDENTITY_FIELDS, "password1", "password2"]})]
    fieldsets = [
        (None, {"fields": [*IDENTITY_FIELDS, "password", "is_active", "is_bot"]}),
        ("Signing in", {"fields": ["second_factors", "providers"]}),
        ("Admin rights", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": [*DATE_FIELDS]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Leave out guests and computer players, which have no account to change or close."""
        return super().get_queryset(request).filter(level="", is_guest=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        """Given a whole address, also find the accounts that have a mark of it."""
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        if "@" in search_term:
            found |= queryset.filter(pk__in=address_marks.marks_of(search_term).values("player"))
        return found, has_duplicates

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _require_password_before_form(request) or super().add_view(request, *args, **kwargs)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "POST":
            _require_password(request)
        # The form names its own address, since it may be shown at that of the password page.
        return super().change_view(request, object_id, form_url or request.path, extra_context)

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        """Let staff set a player's password after giving their own, and mail the player."""
        if detour := _require_password_before_form(request):
            return detour
        before = self.get_object(request, id)
        response = super().user_change_password(request, id, form_url)
        after = self.get_object(request, id)
        if before and after and before.password != after.password:
            site_adapter().send_notification_mail("password_changed_by_staff", after)
        return response

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return not (obj and obj.is_deleted) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Disable Django's deletion, which would log the name and list who blocked the player."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return super().has_delete_permission(request)

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        return SUSPENSION.ask_or_do(request, chosen, address_marks.suspendable(chosen))

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        suspended = chosen.filter(pk__in=address_marks.suspended_players())
        for player in suspended:
            with transaction.atomic():
                reinstate(player)
                log_admin_action(request, player, "Reinstated", "lift")
        messages.success(request, f"Reinstated: {', '.join(map(str, suspended)) or 'nobody'}.")

    @admin.action(description="Remove second factors", permissions=["change"])
    def remove_second_factors(self, request: HttpRequest, chosen: QuerySet[Player]) -> Any:
        if allauth_flows.needs_reauthentication(request):
            messages.warning(
                request, "Nothing was removed. Confirm that it is you, then do it again."
            )
            asking = site_adapter().get_reauthentication_methods(request.user)[0]["url"]
            return redirect_to_login(request.get_full_path(), asking)
        return FACTOR_REMOVAL.ask_or_do(request, chosen, chosen.filter(is_deleted=False))

    def second_factors(self, player: Player) -> str:
        return ", ".join(map(str, second_factors.factors_of(player))) or "None"

    def providers(self, player: Player) -> str:
        own = provider_accounts.connections_of(player)
        return ", ".join(provider_accounts.provider_name(each.provider) for each in own) or "None"

    @admin.action(description="Delete the accounts", permissions=["erase"])
    def erase(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        """Delete the chosen accounts, after a confirmation page."""
        return DELETION.ask_or_do(request, chosen, chosen.filter(is_deleted=False))

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Any]", change: bool
    ) -> None:
        """Save only the changed fields. On a new address, mail a notice to the old one."""
        if not change:
            super().save_model(request, obj, form, change)
            set_address(obj, obj.email, confirmed=obj.email_confirmed)
            address_marks.inherit_blocks_and_reports(obj)
            return
        if {"email", "email_confirmed"} & set(form.changed_data):
            before = Player.objects.get(pk=obj.pk)
            set_address(obj, obj.email, confirmed=obj.email_confirmed)
            transaction.on_commit(partial(site_adapter().tell_old_address, before, obj.email))
        # Saving the whole row could put back a password that has just been replaced.
        columns = {field.name for field in Player._meta.concrete_fields}
        obj.save(update_fields=columns & set(form.changed_data))
