"""Export and erase a player's progress through the campaign."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from learning.campaign.progress import fights_of
from learning.models import CampaignFight


def export(player: Player, **_: object) -> Sections:
    """Return the player's fights, for the download of their data."""
    fights = fights_of(player).values_list("opponent", "game", "game__seats__result")
    return {
        "campaign": [
            {"opponent": opponent, "game": game, "result": result}
            for opponent, game, result in fights
        ]
    }


def forget(player: Player, **_: object) -> None:
    CampaignFight.objects.filter(player=player).delete()
