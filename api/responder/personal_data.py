"""What the protocol holds about a player."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from api.responder.models import Annex, Dismissal, Login


def export(player: Player, **_: object) -> Sections:
    logins = Login.objects.filter(player=player).order_by("pk")
    described = Annex.objects.filter(game__host=player).exclude(description="").order_by("pk")
    dismissed = Dismissal.objects.filter(seat__player=player).order_by("pk")
    return {
        "buttonweavers_logins": list(logins.values("made_at")),
        "game_descriptions": list(described.values("game", "description")),
        "dismissed_games": list(dismissed.values_list("seat__game", flat=True)),
    }


def end_logins(player: Player, **_: object) -> None:
    Login.objects.filter(player=player).delete()


def end_password_logins(player: Player, **_: object) -> None:
    Login.objects.filter(player=player, token=None).delete()


def erase(player: Player, **_: object) -> None:
    Annex.objects.filter(game__host=player).update(description="")
    Dismissal.objects.filter(seat__player=player).delete()
