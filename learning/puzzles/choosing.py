"""Choose somebody's next puzzle."""

import random
from collections import Counter
from heapq import nsmallest

from django.db.models import Q, QuerySet

from accounts.models import Player
from buttonmen.puzzles import THEMES, Theme
from games.models import Game
from learning.models import DailyPuzzle, StoredPuzzle
from learning.puzzles import catalogue, daily, ratings
from learning.puzzles.progress import Progress

NEAREST = 20  # the next puzzle is one of so many, at random
MIN_IN_THEME = 5  # a theme with fewer shipped puzzles is not offered for practice


def next_key(progress: Progress, theme: Theme | None = None) -> str | None:
    """Return the key of a puzzle near their rating that is new to them, or None if none is left."""
    mu = progress.rating.mu
    dailies = DailyPuzzle.objects.filter(day__in=daily.open_days()).values("puzzle")
    barred = progress.tried | Q(pk__in=dailies)
    difficulties = _shipped(barred, theme) | _from_games(barred, theme, progress.player, mu)
    nearest = nsmallest(NEAREST, difficulties, key=lambda key: abs(difficulties[key] - mu))
    return random.choice(nearest) if nearest else None


def offered_themes() -> list[Theme]:
    """Return the themes that have enough shipped puzzles to practise."""
    counts = Counter(key for puzzle in catalogue.shipped().values() for key in puzzle.themes)
    return [theme for theme in THEMES.values() if counts[theme.key] >= MIN_IN_THEME]


def untried_mistakes(player: Player) -> QuerySet[StoredPuzzle]:
    """Return the puzzles from the player's mistakes that they have not tried, latest game first."""
    return StoredPuzzle.objects.filter(owner=player, tries=None).order_by("-game", "version")


def _shipped(barred: Q, theme: Theme | None) -> dict[str, float]:
    """Return the difficulty of each shipped puzzle on offer, by key."""
    rows = StoredPuzzle.objects.filter(origin=StoredPuzzle.Origin.SHIPPED)
    learned = dict(rows.values_list("key", "mu"))
    left_out = set(StoredPuzzle.objects.filter(barred).values_list("key", flat=True))
    return {
        key: learned.get(key, ratings.mu_of(puzzle.rating))
        for key, puzzle in catalogue.shipped().items()
        if key not in left_out and (theme is None or theme.key in puzzle.themes)
    }


def _from_games(
    barred: Q, theme: Theme | None, player: Player | None, mu: float
) -> dict[str, float]:
    """Return the difficulty of the puzzles from others' games that are nearest to `mu`, by key."""
    rows = StoredPuzzle.objects.filter(~barred, origin=StoredPuzzle.Origin.PUBLIC_GAME)
    if theme:
        rows = rows.filter(themes__contains=f" {theme.key} ")
    if player:
        rows = rows.exclude(game__in=Game.objects.of(player))
    harder, easier = rows.filter(mu__gte=mu).order_by("mu"), rows.filter(mu__lt=mu).order_by("-mu")
    return dict(
        pair for side in (harder, easier) for pair in side.values_list("key", "mu")[:NEAREST]
    )
