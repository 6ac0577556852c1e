"""The `Game` response that every game endpoint returns, redacted for the calling player."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from django.conf import settings
from django.http import Http404
from pydantic import Field

from accounts import models as accounts
from api.v1 import msgspec_fields
from api.v1.base_schemas import ResponseBody, one_of
from api.v1.endpoints.buttons import PlayedButton
from api.v1.endpoints.players import Player
from buttonmen import Position, open_questions
from games import models
from games.series import previous_game_id
from games.terms_and_seat_names import seat_names

GameStatus = Annotated[str, one_of(models.Game.Status)]
Result = Annotated[str, one_of(models.Seat.Result)]


class GameSeat(ResponseBody):
    number: int
    team: int | None = Field(description="Null for a referee.")
    player: Player | None = Field(description="Null while it is open.")
    taken: bool = Field(description="Its player has agreed to play.")
    buttons: list[PlayedButton] = Field(description="Empty until a secret or random one is shown.")
    needs_button: bool = Field(description="Whoever takes it must choose.")
    deadline: datetime | None = Field(
        description="For its move, if a clock is running. Null while it could show a secret answer."
    )
    result: Result | None


ORIGINALS = (
    "The site's own fighters, from Port Dunnage. With `tournament_legal`, a button may be of "
    "either kind. With neither, it may be of any."
)


class ButtonLimits(ResponseBody):
    """Which buttons a game admits."""

    set: str | None
    skill: str | None
    tournament_legal: bool
    originals: bool = Field(description=ORIGINALS)


class Question(ResponseBody):
    """What a skill or special asks one of your seats. Reply with an `Answer`."""

    seat: int
    asker: str
    prompt: str
    options: list[str] = Field(description="An answer's `picks` are places in this list, from 0.")
    fewest: int = Field(description="The fewest options that you may pick.")
    most: int


class Game(ResponseBody):
    id: int
    url: str = Field(description="Its page.")
    challenge_link: str | None = Field(description="For its host, to send to people.")
    version: int = Field(description="Goes up with every change that is no secret.")
    status: GameStatus
    ending: Annotated[str, one_of(models.Game.Ending)] | None
    description: str = Field(description="One line of a player's own text, or empty.")
    rematch_of: int | None = Field(description="The previous game, unless it is private to others.")
    format: str
    rules: msgspec_fields.Rules
    buttons_each: int
    limits: ButtonLimits
    move_seconds: int | None = Field(description="Null if it has no clock.")
    rated: bool
    private: bool
    secret_buttons: bool
    seats: list[GameSeat]
    your_seats: list[int]
    awaiting_you: list[int] = Field(description="Your seats that must move, or answer a challenge.")
    questions: list[Question] = Field(description="Those that your seats can answer now.")
    may_claim: bool = Field(description="An opponent is out of time.")
    position: msgspec_fields.Position | None = Field(
        description="As you may know it, once play begins."
    )
    seal: str = Field(description="The SHA-256 of the seed of its dice.")
    seed: str | None = Field(description="Once it is over.")
    created_at: datetime
    changed_at: datetime


def get_visible_game(player: accounts.Player, id: int) -> models.Game:
    """Return the game with its seats. Raise 404 if it is missing, or private to others."""
    if game := models.Game.objects.visible_to(player).with_seats().filter(pk=id).first():
        return game
    raise Http404("There is no such game.")


def serialize_game(game: models.Game, player: accounts.Player) -> Game:
    """Return the game as this player may see it."""
    own, rules, limits = game.seats_of(player), game.rules, game.limits
    has_link = game.link_key and game.host_id == player.pk and game.status == game.Status.FORMING
    position = game.view_for(own)
    return Game(
        id=game.pk,
        url=settings.SITE_URL + game.get_absolute_url(),
        challenge_link=settings.SITE_URL + game.link if has_link else None,
        version=game.version,
        status=game.status,
        ending=game.ending or None,
        description=game.description_for(player),
        rematch_of=previous_game_id(game, player),
        format=rules.format,
        rules=rules,
        buttons_each=game.buttons_each,
        limits=ButtonLimits(
            set=limits.set_name or None,
            skill=limits.skill or None,
            tournament_legal=limits.tournament_legal,
            originals=limits.originals,
        ),
        move_seconds=int(game.move_time.total_seconds()) if game.move_time else None,
        rated=game.is_rated,
        private=game.is_private,
        secret_buttons=game.secret_buttons,
        seats=[_serialize_seat(seat, game.deadline_shown(seat, player)) for seat in game.all_seats],
        your_seats=[seat.number for seat in own],
        awaiting_you=[seat.number for seat in own if seat.is_awaited],
        questions=_serialize_questions(position, own, seat_names(game)) if position else [],
        may_claim=bool(game.late_rivals_of(player)),
        position=position,
        seal=game.seal,
        seed=game.revealed_seed,
        created_at=game.created_at,
        changed_at=game.changed_at,
    )


def _serialize_questions(
    position: Position, own: Sequence[models.Seat], names: Sequence[str]
) -> list[Question]:
    return [
        Question(
            seat=seat.number,
            asker=question.asker,
            prompt=question.prompt_naming(names),
            options=[option.label for option in question.options],
            fewest=question.fewest,
            most=question.most,
        )
        for seat in own
        for question in open_questions(position, seat.number)
    ]


def _serialize_seat(seat: models.Seat, deadline: datetime | None) -> GameSeat:
    return GameSeat(
        number=seat.number,
        team=seat.team,
        player=Player.of(seat.player) if seat.player else None,
        taken=seat.taken,
        buttons=[PlayedButton.model_validate(each) for each in seat.buttons],
        needs_button=not seat.button_name,
        deadline=deadline,
        result=seat.result or None,
    )
