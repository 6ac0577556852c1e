"""Endpoints that return the token's owner, and a player's ratings and record."""

from django.http import Http404
from ninja import Router
from pydantic import Field

from accounts import models as accounts
from api.v1.auth import ApiRequest
from api.v1.base_schemas import ResponseBody
from api.v1.models import Token
from stats.models import Pool
from stats.players.profile_tables import format_counts, public_results

router = Router(tags=["Players"])


class Player(ResponseBody):
    name: str
    bot: bool = Field(description="Its owner says that a program plays.")
    computer: bool = Field(description="It is one of the site's own opponents.")

    @staticmethod
    def of(player: accounts.Player) -> "Player":
        return Player(name=player.username, bot=player.is_bot, computer=player.is_computer)


class Me(ResponseBody):
    player: Player
    scope: Token.Scope = Field(description="What this token may do.")


class Rating(ResponseBody):
    pool: Pool
    rating: int
    provisional: bool
    games: int


class Record(ResponseBody):
    format: str
    games: int
    wins: int
    draws: int


class Profile(ResponseBody):
    player: Player
    ratings: list[Rating]
    records: list[Record]


@router.get("/me", response=Me, summary="Whose token this is")
def read_me(request: ApiRequest) -> Me:
    return Me(player=Player.of(request.player), scope=Token.Scope(request.auth.scope))


@router.get("/players/{name}", response=Profile, summary="A player's ratings and record")
def read_player(request: ApiRequest, name: str) -> Profile:
    if (player := accounts.Player.objects.on_record_as(name)) is None:
        raise Http404("Nobody here has that name.")
    return Profile(
        player=Player.of(player),
        ratings=[Rating.model_validate(each) for each in player.ratings.order_by("pool")],
        records=[Record.model_validate(each) for each in format_counts(public_results(player))],
    )
