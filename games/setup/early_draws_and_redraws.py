"""When random buttons are drawn before the start, and when a draw makes a game unrated.

A rated game draws as it starts, from its seed. Whoever has seen a draw and can still back out
could ask again for a better one, so such a game is never rated.
"""

from collections.abc import Sequence

from django.utils import timezone

from buttonmen.randomness import DrawReason, SealedChance
from games.models import Game, Seat
from games.play.deadlines import DAY


def draw_early(game: Game, seats: Sequence[Seat]) -> None:
    """Draw a challenge's random buttons now, since a bot accepts or declines by their names.

    The seats then hold them as if they had been chosen. A secret choice is not touched.
    """
    drawing = [seat for seat in seats if seat.draws_button]
    if not drawing or game.format.name != "duel" or any(seat.is_open for seat in seats):
        return
    allowed = game.limits.random_pool()
    pool = list(allowed.without_extra_skills()) or list(allowed)
    chance = SealedChance(game.seed, game.version)
    for seat in drawing:
        seat.buttons = [pool[chance.pick(range(len(pool)), DrawReason.RECIPE)].copy()]
        seat.draws_button = False
    game.rated = False


def is_redraw(game: Game) -> bool:
    """Return True if it has a random button, and a player who aborted such a game within a day.

    To abort a game costs nothing, and by then its draw has been seen.
    """
    if not any(seat.draws_button for seat in game.all_seats):
        return False
    return Seat.objects.filter(
        player__in=[seat.player_id for seat in game.all_seats if seat.player_id],
        has_left=True,
        game__status=Game.Status.ABORTED,
        game__rated=True,
        game__changed_at__gt=timezone.now() - DAY,
        game__changed_at__lte=timezone.now(),
        game__seats__draws_button=True,
    ).exists()
