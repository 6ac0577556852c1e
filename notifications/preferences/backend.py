from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts import password_attempts
from accounts.allauth_adapter import typed_login
from accounts.models import Player
from infra.prepared import Param, PreparedQuery

_ACTIVE_PLAYER = PreparedQuery(
    lambda: Player.objects.select_related("preferences").filter(pk=Param("pk"), is_active=True)
)


class PlayerWithPreferences(AuthenticationBackend):
    """Loads both in one query, so that every page can warn of bounced mail at no cost."""

    def get_user(self, user_id: int) -> Player | None:
        return _ACTIVE_PLAYER.first(pk=user_id)

    def _authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        """Try only the account that wrong guesses count for, and so no pending address."""
        player = Player.objects.signing_in_as(typed_login(credentials))
        if player is None or request is None:
            return self._check_password(player, credentials["password"])
        if not password_attempts.are_left(request, player):
            return None
        is_right = bool(self._check_password(player, credentials["password"]))
        is_allowed = password_attempts.count(request, player, is_wrong=not is_right)
        return player if is_right and is_allowed else None
