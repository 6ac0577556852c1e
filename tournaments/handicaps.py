"""The handicap rule: a clearly stronger button must win one more round."""

from games.models import Button
from stats.models import Strength
from stats.strengths.estimates import win_chance
from stats.win_rate import MIN_RELIABLE_GAMES
from tournaments.models import Tournament

HANDICAP_THRESHOLD = 0.6

RULE_TEXT = (
    f"A button that the site's statistics give at least a {HANDICAP_THRESHOLD:.0%} chance "
    "against the other must win one more round. There is no handicap until both have "
    f"{MIN_RELIABLE_GAMES} counted duels here."
)


class Handicapper:
    """Applies a tournament's handicap, from the buttons' strengths as they are now."""

    def __init__(self, tournament: Tournament) -> None:
        self._wins = tournament.wins_needed
        known = Strength.objects.filter(games__gte=MIN_RELIABLE_GAMES).values_list(
            "button", "strength"
        )
        self._strengths = dict(known) if tournament.handicap else {}

    def wins_needed(self, button: Button, against: Button) -> int:
        """Return how many rounds `button` must win against the other."""
        own, other = self._strengths.get(button.pk), self._strengths.get(against.pk)
        if own is None or other is None:
            return self._wins
        return self._wins + (win_chance(own, other) >= HANDICAP_THRESHOLD)
