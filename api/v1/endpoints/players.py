from django.http import Http404
from ninja import Router
from pydantic import Field

from accounts import models as accounts
from api.v1.auth import Call
from api.v1.models import Token
from api.v1.shapes import Reply
from stats.models import Pool
from stats.players.records import format_counts, results_of

router = Router(tags=["Players"])


class Player(Reply):
    name: str
    bot: bool = Field(description="Its owner says that a program plays.")
    computer: bool = Field(description="It is one of the site's own opponents.")

    @staticmethod
    def of(player: accounts.Player) -> "Player":
        return Player(name=player.username, bot=player.is_bot, computer=player.is_computer)


class Me(Reply):
    player: Player
    scope: Token.Scope = Field(description="What this token may do.")


class Rating(Reply):
    pool: Pool
    rating: int
    provisional: bool
    games: int


class Record(Reply):
    format: str
    games: int
    wins: int
    draws: int


class Profile(Reply):
    player: Player
    ratings: list[Rating]
    records: list[Record]


@router.get("/me", response=Me, summary="Whose token this is")
def read_me(request: Call) -> Me:
    return Me(player=Player.of(request.player), scope=Token.Scope(request.auth.scope))


@router.get("/players/{name}", response=Profile, summary="A player's ratings and record")
def read_player(request: Call, name: str) -> Profile:
    if (player := accounts.Player.objects.on_record_as(name)) is None:
        raise Http404("Nobody here has that name.")
    return Profile(
        player=Player.of(player),
        ratings=[Rating.model_validate(each) for each in player.ratings.order_by("pool")],
        records=[Record.model_validate(each) for each in format_counts(results_of(player))],
    )
