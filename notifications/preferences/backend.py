"""The authentication backend. Sessions store its dotted path, so it must not move."""

from typing import Any

from django.http import HttpRequest

from accounts import wrong_password_limit
from accounts.allauth_adapter import typed_login
from accounts.models import Player
from accounts.safety.moderators import queue_length
from infra.internals.allauth_hooks import BaseAuthenticationBackend
from infra.prepared import Param, PreparedQuery

# Guests are left out, so that whatever does not ask for them takes them for visitors.
_ACTIVE_PLAYER = PreparedQuery(
    lambda: (
        Player.objects.select_related("preferences")
        .annotate(queue_length=queue_length())
        .filter(pk=Param("pk"), is_active=True, is_guest=False)
    )
)


class PlayerWithPreferences(BaseAuthenticationBackend):
    """Load the player and their preferences in one query, so any page can warn of a bounce."""

    def get_user(self, user_id: int) -> Player | None:
        return _ACTIVE_PLAYER.first(pk=user_id)

    def check_credentials(self, request: HttpRequest | None, **credentials: Any) -> Any:
        """Check the password under the account's limit on wrong tries.

        Only the account that the limit counts for is tried, so a pending address does not match.
        """
        player = Player.objects.signing_in_as(typed_login(credentials))
        if player is None or request is None:
            return self.check_password(player, credentials["password"])
        if not wrong_password_limit.are_left(request, player):
            return None
        is_right = bool(self.check_password(player, credentials["password"]))
        is_allowed = wrong_password_limit.count(request, player, is_wrong=not is_right)
        return player if is_right and is_allowed else None
