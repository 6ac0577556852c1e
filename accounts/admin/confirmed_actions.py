"""Admin actions on players that cannot be undone, and so show a confirmation page first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import suspension_and_deletion
from accounts.models import Player
from accounts.models.blocks_and_reports import MAX_REASON_LENGTH
from accounts.safety.signals import admin_acted
from accounts.sign_in import second_factors


class ReasonForm(forms.Form):
    reason = forms.CharField(
        required=False,
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        help_text=f"The player reads this. Up to {MAX_REASON_LENGTH:,} characters.",
    )


@dataclass(frozen=True)
class ConfirmedAction:
    """An action to run on each player, with the text of its confirmation page."""

    act: Callable[[Player], object]
    logged_as: str
    done: str
    question: str
    warning: str
    asks_reason: bool = False

    def ask_or_do(
        self, request: HttpRequest, chosen: QuerySet[Any], players: QuerySet[Player]
    ) -> HttpResponse | None:
        """Return the confirmation page, or run the action if confirmed and return None.

        `chosen` are the rows that were ticked, and `players` those to act on. Nothing is done if
        the staff member's own account is among them.
        """
        form = ReasonForm(request.POST)
        if request.user in players:
            messages.error(request, "Your own account is among those, so nothing was changed.")
        elif "confirmed" not in request.POST or not form.is_valid():
            context = admin.site.each_context(request) | {
                "title": self.question,
                "warning": self.warning,
                "action": request.POST["action"],
                "chosen": chosen,
                "affected": players,
                "form": form if self.asks_reason else None,
            }
            return render(request, "accounts/admin/confirm.html", context)
        else:
            for player in players:
                with transaction.atomic():
                    reason = form.cleaned_data["reason"]
                    log_admin_action(request, player, self.done, self.logged_as, reason)
                    self.act(player)
            messages.success(request, f"{self.done}: {', '.join(map(str, players)) or 'nobody'}.")
        return None


SUSPENSION = ConfirmedAction(
    suspension_and_deletion.suspend,
    "suspend",
    "Suspended",
    "Suspend these players?",
    "This is for good. They are signed out, resign every game under way and leave those that have "
    "not started. Reinstating them does not bring those games back. Their addresses cannot sign "
    "up again, even if the account is deleted. The moderation pages can suspend for a time.",
    asks_reason=True,
)
DELETION = ConfirmedAction(
    suspension_and_deletion.delete_account,
    "delete",
    "Deleted",
    "Delete these accounts?",
    "They resign every game under way, their personal data is erased, and their games stay under "
    "anonymous names. Reports stay, and blocks and suspensions follow their addresses. Nobody can "
    "undo this.",
)
FACTOR_REMOVAL = ConfirmedAction(
    second_factors.remove_all_and_notify,
    "remove_factors",
    "Second factors removed",
    "Remove these players' second factors?",
    "Their authenticator apps, passkeys and recovery codes stop working, and a password or a "
    "provider alone signs them in. Be sure that whoever asked owns the account.",
)


def log_admin_action(
    request: HttpRequest, player: Player, done: str, action: str, reason: str = ""
) -> None:
    """Add an entry to the player's history in the admin, and to the moderators' log."""
    admin_acted.send(Player, staff=request.user, player=player, action=action, reason=reason)
    admin.site.get_model_admin(Player).log_change(request, player, f"{done}.")
