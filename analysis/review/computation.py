"""Review a game's log, comparing each decision made after the roll with the best one.

This runs in the child process.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from analysis.review.results import (
    MAX_REVIEWED_MOVES,
    JudgedMove,
    LogExcerpt,
    LoggedMove,
    ReviewedRound,
    ReviewResults,
)
from buttonmen import Action, Attack, Phase, Position, Resign, Surrender
from buttonmen.computer import appraise, chance_to_win
from buttonmen.dice import DieRecipe
from buttonmen.events import Attacked, RoundBegan, RoundEnded
from buttonmen.lookahead_skills import is_limited, may_use_icon, may_use_special, unmodelled_skills
from buttonmen.position import Rules, Seat
from games.computer.odds import Odds


def review_moves(
    excerpt: LogExcerpt, so_far: ReviewResults
) -> Iterator[tuple[ReviewResults, float]]:
    """Continue from `so_far`, and yield the results and the fraction done after each move."""
    for previous, move in pairwise(excerpt.moves):
        so_far = _review_move(so_far, previous, move)
        yield so_far, so_far.read / excerpt.length


def _review_move(so_far: ReviewResults, previous: LoggedMove, move: LoggedMove) -> ReviewResults:
    """Return the results with this move judged, and any round that it begins or ends."""
    rounds, position = list(so_far.rounds), previous.position
    is_too_far = so_far.read > MAX_REVIEWED_MOVES
    if move.action and position.phase.is_rolled:
        if is_too_far or isinstance(move.action, Resign):
            rounds[-1] = replace(rounds[-1], left_at=Odds(*chance_to_win(position, 0)))
        else:
            judged = _judge(
                position, _with_attack_kind(move.action, move), move.number, previous.number
            )
            rounds[-1] = replace(rounds[-1], moves=(*rounds[-1].moves, judged))
    for event in () if is_too_far else move.events:
        if isinstance(event, RoundBegan):
            rounds.append(
                ReviewedRound(
                    event.round, _chance_before_roll(_seats_before_roll(move.position, event))
                )
            )
        elif isinstance(event, RoundEnded):
            rounds[-1] = replace(rounds[-1], result=_first_seat_score(event))
    return ReviewResults(tuple(rounds), so_far.read + 1, is_too_far)


def _with_attack_kind(action: Action, move: LoggedMove) -> Action:
    """Return the action with an attack's kind filled in, since a player may leave it out."""
    kinds = (event.kind for event in move.events if isinstance(event, Attacked))
    return replace(action, kind=next(kinds, action.kind)) if isinstance(action, Attack) else action


def _first_seat_score(ended: RoundEnded) -> float:
    """Return 1 if seat 0 won the round, 0.5 for a draw, and 0 if it lost."""
    return float(0 in ended.winners) if ended.winners else 0.5


def _judge(position: Position, played: Action, number: int, previous: int) -> JudgedMove:
    """Compare the move played with the best one, by seat 0's chance of winning."""
    seat, gave_up = position.to_act[0], isinstance(played, Surrender)
    moves = appraise(position, seat, also=None if gave_up else played)
    if not _is_deciding_round(position):
        # The chances are of this round alone, so they cannot say whether to save it for later.
        moves = [each for each in moves if each.action == played or not is_limited(each.action)]
    odds = (Odds(each.chance, each.exact) for each in moves if each.action == played)
    before, after = Odds(moves[0].chance, moves[0].exact), Odds(0, True) if gave_up else next(odds)
    if seat:
        before, after = before.for_other_side(), after.for_other_side()
    is_unmodelled = bool(unmodelled_skills(position)) or any(map(may_use_special, position.seats))
    is_rough = not before.exact and (is_unmodelled or may_use_icon(position))
    return JudgedMove(number, previous, seat, before, after, played, moves[0].action, is_rough)


def _is_deciding_round(position: Position) -> bool:
    """Return True if whoever wins this round wins the game."""
    needs = zip(position.wins, position.rules.wins_needed, strict=True)
    return all(won + 1 >= needed for won, needed in needs)


def _seats_before_roll(position: Position, began: RoundBegan) -> tuple[Seat, ...]:
    """Return the seats with recipes of just the dice that they rolled, so nothing is to choose."""
    recipes = (
        tuple(
            DieRecipe(d.sides, skills=d.losing(d.drawn_skill).skills, wild=d.wild, worth=d.worth)
            for d in row
        )
        for row in began.rows
    )
    pairs = zip(position.seats, recipes, strict=True)
    return tuple(Seat(seat.button, seat.team, recipe, selected=recipe) for seat, recipe in pairs)


@lru_cache(maxsize=64)
def _chance_before_roll(seats: tuple[Seat, ...]) -> float:
    """Return seat 0's chance before these dice are rolled.

    That is the value of adding no Reserve die, which is the only move in this position.
    """
    return appraise(Position(Rules(), seats, Phase.RESERVE, (0, 0), to_act=(0,)), 0)[0].chance
