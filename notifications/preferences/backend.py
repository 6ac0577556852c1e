from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Player
from games.models.statements import Blank, Reading

_ACTIVE = Reading(
    lambda: Player.objects.select_related("preferences").filter(pk=Blank("pk"), is_active=True)
)


class PlayerWithPreferences(AuthenticationBackend):
    """Loads both in one query, so that every page can warn of bounced mail at no cost."""

    def get_user(self, user_id: int) -> Player | None:
        return _ACTIVE.first(pk=user_id)
