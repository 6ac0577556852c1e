"""Creates the games for `benchmarks.home`, and plays them through the site's own actions."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from buttonmen import Rules
from buttonmen_site.demo.simulated_players import SimulatedPlayers
from games.models import Button, Game
from games.models.games import MOVE_TIMES

OPPONENTS = 60
MAX_MOVES = 12
OTHER_GAMES = 15  # of each: challenges and finished games, and four times as many open games

# Rules, seats, and buttons for each seat.
DUEL = (Rules(), 2, 1)
FORMAT_MIX = [
    *[DUEL] * 7,
    (Rules(format="royale"), 2, 3),
    (Rules(format="tag-team"), 4, 1),
    (Rules(format="chaos"), 6, 1),
]


def busy_player(count: int) -> Player:
    """Return a player with this many games under way, and enough others to fill the home page."""
    player, *rivals = (
        Player.objects.create(username=f"Player{number}", last_active_at=timezone.now())
        for number in range(OPPONENTS + 1)
    )
    buttons = list(Button.objects.for_random_draw().select_related("set"))
    club = SimulatedPlayers(dict.fromkeys([player, *rivals], 0.0), buttons)
    under_way = 0
    while under_way < count:
        rules, seats, each = FORMAT_MIX[under_way % len(FORMAT_MIX)]
        players = [player, *club.random.sample(rivals, seats - 1)]
        under_way += not _play_a_little(club, club.start(players, rules, each)).is_over
    for rival in rivals[:OTHER_GAMES]:
        club.offer([rival, player], Rules())
        with transaction.atomic():
            club.finish(club.start([player, rival], Rules(wins_needed=(1, 1))))
    for rival in rivals[: 4 * OTHER_GAMES]:
        club.offer([rival, None], Rules())
    return player


@transaction.atomic
def _play_a_little(club: SimulatedPlayers, game: Game) -> Game:
    game.move_time = club.random.choice(list(MOVE_TIMES))
    game.save(update_fields=["move_time"])
    for _ in range(club.random.randint(1, MAX_MOVES)):
        if not game.is_over:
            club.move(game)
    return game
