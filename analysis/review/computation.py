"""Review a game's log, comparing each move and each choice of sizes with the best one.

This runs in the child process.
"""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from analysis.review.luck_and_mistakes import is_mistake
from analysis.review.results import (
    MAX_REVIEWED_MOVES,
    JudgedMove,
    LogExcerpt,
    LoggedMove,
    ReviewedRound,
    ReviewResults,
)
from buttonmen import Action, Attack, Choose, Position, Resign, Surrender
from buttonmen.computer import appraise, chance_before_roll, chance_to_win
from buttonmen.events import Attacked, RoundBegan, RoundEnded, SizesChosen
from buttonmen.lookahead_skills import may_use_icon, spends_early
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
    rounds, sizes, position = list(so_far.rounds), so_far.next_sizes, previous.position
    is_too_far, numbers = so_far.read > MAX_REVIEWED_MOVES, (move.number, previous.number)
    if move.action and position.phase.is_rolled:
        if is_too_far or isinstance(move.action, Resign):
            rounds[-1] = replace(rounds[-1], left_at=Odds(*chance_to_win(position, 0)))
        else:
            played = _with_attack_kind(move.action, move)
            judged = _judge(position, position.to_act[0], played, *numbers)
            rounds[-1] = replace(rounds[-1], moves=(*rounds[-1].moves, judged))
    for event in () if is_too_far else move.events:
        if isinstance(event, SizesChosen) and isinstance(move.action, Choose):
            sizes += (_judge(position, event.seat, move.action, *numbers),)
        elif isinstance(event, RoundBegan):
            start = chance_before_roll(move.position, event.rows)
            rounds.append(ReviewedRound(event.round, start, sizes=sizes))
            sizes = ()
        elif isinstance(event, RoundEnded):
            rounds[-1] = replace(rounds[-1], result=_first_seat_score(event))
    return ReviewResults(tuple(rounds), so_far.read + 1, is_too_far, sizes)


def _with_attack_kind(action: Action, move: LoggedMove) -> Action:
    """Return the action with an attack's kind filled in, since a player may leave it out."""
    kinds = (event.kind for event in move.events if isinstance(event, Attacked))
    return replace(action, kind=next(kinds, action.kind)) if isinstance(action, Attack) else action


def _first_seat_score(ended: RoundEnded) -> float:
    """Return 1 if seat 0 won the round, 0.5 for a draw, and 0 if it lost."""
    return float(0 in ended.winners) if ended.winners else 0.5


def _judge(position: Position, seat: int, played: Action, number: int, previous: int) -> JudgedMove:
    """Compare the seat's move with the best one, by seat 0's chance of winning."""
    gave_up = isinstance(played, Surrender)
    moves = appraise(position, seat, also=None if gave_up else played)
    choices = [(each.action, Odds(each.chance, each.exact)) for each in moves]
    choices += [(played, Odds(0, True))] if gave_up else []
    # The chances are of this round alone, so they cannot say whether to save a move for later.
    best, before = next(
        (action, odds)
        for action, odds in choices
        if action == played or not spends_early(position, action)
    )
    after = next(odds for action, odds in choices if action == played)
    if seat:
        before, after = before.for_other_side(), after.for_other_side()
    judged = JudgedMove(number, previous, seat, before, after, played, best)
    judged = replace(judged, may_use_icon=not before.exact and may_use_icon(position))
    return replace(judged, choices=tuple(choices)) if is_mistake(judged) else judged
