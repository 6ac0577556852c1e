from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Player


class PlayerWithPreferences(AuthenticationBackend):
    """Loads both in one query, so that every page can warn of bounced mail at no cost."""

    def get_user(self, user_id: int) -> Player | None:
        players = Player.objects.select_related("preferences")
        return players.filter(pk=user_id, is_active=True).first()
