"""The game as a whole. Reading it takes three queries, and a fourth if anybody has spoken."""

from functools import lru_cache

from django.db.models import Count, Exists, OuterRef, Subquery

from api.responder import buttons, glossary, scope
from api.responder.arguments import Number
from api.responder.models import Annex
from api.responder.moves import InGame
from api.responder.showing import logs, marks
from api.responder.showing.seats import SeatView
from api.responder.wire import DIE_BACKGROUND, Caller, Json, Reply, as_map
from buttonmen import Attack, Phase, Position
from buttonmen.dice import Recipe
from buttonmen.phases.turns import bout_of
from buttonmen.specials import SPECIALS
from games.models import Chatter, Game, Message, Move, Seat
from games.models.statements import Blank, Reading
from tournaments.models import Match

_MOVES = Move.objects.filter(game=OuterRef("pk")).values("game").annotate(count=Count("version"))
_CHATTER = Chatter.objects.filter(game=OuterRef("game"), player=OuterRef("player"))
_SEATS = Reading(
    lambda: (
        Seat.objects.filter(game=Blank("game"))
        .select_related("player", "dismissal")
        .annotate(opens_chat=Exists(_CHATTER.filter(allows_spectators=True)))
    )
)
_GAMES = Reading(
    lambda: scope.ONE_GAME.annotate(
        move_count=Subquery(_MOVES.values("count")),
        has_chat=Exists(Message.objects.filter(game=OuterRef("pk"))),
    )
)

_FIRST_KINDS = ("Power", "Skill")  # the others follow by name


class Loading(InGame, frozen=True):
    log_entry_limit: Number | None = None


def load(caller: Caller, asked: Loading) -> Reply:
    player = caller.player
    game = scope.find(asked.game, player, _GAMES, _SEATS)
    seats, own, annex = game.all_seats, game.seats_of(player), Annex.of(game)
    view, declared = game.view_for(own), annex.declared_attack
    state = scope.state_of(game, view)
    limit = None if state == "END_GAME" else asked.log_entry_limit
    moves = logs.latest_moves(game, view, limit)
    marked = marks.of_table(view, moves[0].events if moves else (), declared)
    shown = [SeatView(game, seat, own, view, state, marked) for seat in seats]
    host = next((seat.player for seat in seats if seat.player_id == game.host_id), None)
    is_turn = view is not None and view.phase is Phase.ATTACK
    before = annex.earlier_games[:1] or ([game.rematch_of_id] if game.rematch_of_id else [])
    data = {
        "gameId": game.pk,
        "gameState": state,
        "description": scope.description_of(game),
        "maxWins": game.rules.wins_needed[own[0].number if own else 0],
        "roundNumber": view.round if view else 1,
        "timestamp": scope.stamp_of(game),
        "currentPlayerIdx": own[0].number if own else False,
        "activePlayerIdx": view.to_act[0] if view and is_turn else None,
        "playerWithInitiativeIdx": view.initiative if view else None,
        "validAttackTypeArray": _attack_types(view, declared) if view and is_turn else [],
        "gameSkillsInfo": as_map(_skills_in_play(shown)),
        "playerDataArray": [each.data(moves) for each in shown],
        "creatorDataArray": {"creatorId": game.host_id, "creatorName": str(host or game.host)},
        "previousGameId": next(iter(logs.known_to(player, game, before)), None),
        "dieBackgroundType": DIE_BACKGROUND,
        **_tournament(game),
        **logs.actions(game, view, moves, limit, str(host or game.host)),
        **logs.talk(game, player, limit),
    }
    return Reply(data, f"Here is game {game.pk}.")


def _attack_types(view: Position, declared: Attack | None) -> list[str | None]:
    if declared:
        return [declared.kind]
    bout = bout_of(view, view.to_act[0])
    names = {kind.name for kind in bout.kinds()}
    ordered = sorted(names, key=lambda name: (name not in _FIRST_KINDS, name))
    return [*ordered] if bout.must_attack() else [*ordered, "Pass"]


def _skills_in_play(shown: list[SeatView]) -> Json:
    """A button's special counts as a skill, under the button's name."""
    specials = {
        buttons.bare(buttons.name_of(button)): _unpaired("", SPECIALS[button.special].help)
        for button in (each.seat.button for each in shown)
        if button and button.special
    }
    return _die_skills(shown[0].recipe + shown[1].recipe) | specials


@lru_cache(maxsize=1024)
def _die_skills(dice: Recipe) -> Json:
    skills = glossary.skills_info(tuple(glossary.skill_names(dice)))
    if any(die.wild for die in dice):
        return skills | {glossary.WILDCARD: _unpaired(**glossary.DIE_TYPES[glossary.WILDCARD])}
    return skills


def _unpaired(code: str, description: str) -> Json:
    return {"code": code, "description": description, "interacts": []}


def _tournament(game: Game) -> Json:
    match = Match.objects.filter(game=game).first() if game.occasion else None
    return {
        "tournamentId": match.tournament_id if match else None,
        "tournamentRoundNumber": match.round if match else None,
    }
