"""Choose a fair pair of buttons for two players."""

import random
from collections.abc import Iterator, Mapping, Sequence

from accounts.models import Player
from games.errors import Refused
from games.models import Button, Game, Seat
from games.models.button_limits import ButtonLimits
from games.models.buttons import ButtonQuerySet
from matchmaking.recipe_likeness import are_alike, is_simple
from stats.models import Strength
from stats.strengths.estimates import win_chance

NEWCOMER_GAMES = 10  # a player with fewer finished games gets dice with no skills
RECENT_GAMES = 5  # a button from this many of a player's latest games is avoided
MIN_FITTED_GAMES = 50  # a strength fitted to fewer games is mostly luck
MAX_ADVANTAGE = 0.05  # over an even chance, by fitted strengths


def check_has_buttons() -> None:
    """Raise `Refused` if the catalogue has no button to give out."""
    if not _pool().exists():
        raise Refused("This site has no tournament-legal buttons to give out, so post a game.")


def choose_buttons(players: Sequence[Player]) -> tuple[Button, Button]:
    """Return a button for each of two players. If no two are fair, both get the same one."""
    check_has_buttons()
    pool = list(_pool())
    if any(map(_is_newcomer, players)):
        pool = [button for button in pool if is_simple(button.recipe)] or pool
    recent = {pk for player in players for pk in _recent_buttons(player)}
    fresh = [button for button in pool if button.pk not in recent]
    fitted = Strength.objects.filter(games__gte=MIN_FITTED_GAMES)
    strengths = dict(fitted.values_list("button", "strength"))
    for buttons in (fresh, pool):
        if pair := next(_fair_pairs(buttons, strengths), None):
            return pair
    same = random.choice(fresh or pool)
    return same, same


def _pool() -> ButtonQuerySet:
    """Return the buttons that may be given out. A recipe does not show what a special is worth."""
    return ButtonLimits(tournament_legal=True).random_pool().filter(special="")


def _fair_pairs(
    buttons: Sequence[Button], strengths: Mapping[int, float]
) -> Iterator[tuple[Button, Button]]:
    """Yield in random order the pairs that have like recipes, less any known to be uneven."""
    for one in random.sample(buttons, len(buttons)):
        for other in random.sample(buttons, len(buttons)):
            if one == other or not are_alike(one.recipe, other.recipe):
                continue
            is_fitted = one.pk in strengths and other.pk in strengths
            chance = win_chance(strengths[one.pk], strengths[other.pk]) if is_fitted else 0.5
            if abs(chance - 0.5) <= MAX_ADVANTAGE:
                yield one, other


def _is_newcomer(player: Player) -> bool:
    finished = Game.objects.of(player).filter(status=Game.Status.FINISHED)
    return finished[:NEWCOMER_GAMES].count() < NEWCOMER_GAMES


def _recent_buttons(player: Player) -> list[int]:
    """Return the ids of the buttons in the player's latest games."""
    seats = Seat.objects.filter(player=player, taken=True).order_by("-game_id")
    return [button.id for seat in seats[:RECENT_GAMES] for button in seat.buttons]
