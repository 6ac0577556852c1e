"""Erase the words of an organiser whose writing a moderator is removing."""

from accounts.models import Player
from notifications import tournament_notices
from tournaments.actions.leaving import tournaments_of
from tournaments.personal_data import anonymise_name
from tournaments.save_and_broadcast import save_change


def erase_texts(player: Player, **_: object) -> None:
    """Erase the names and descriptions of their tournaments, with the notices that quote them."""
    organised = tournaments_of(player).filter(organiser=player)
    for tournament in list(organised.select_for_update(no_key=True)):
        tournament_notices.erase(tournament.get_absolute_url(), mentioning=tournament.name)
        tournament.description = ""
        anonymise_name(tournament)
        save_change(tournament)
