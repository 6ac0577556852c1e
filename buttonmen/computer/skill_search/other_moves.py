"""Playing the moves that `move_effects` does not: answers, Focus and Chance, and a paused Trip."""

from typing import NamedTuple

from msgspec.structs import replace

from buttonmen.actions import Action, Answer
from buttonmen.computer.skill_search.outcomes import Branch, SampledBranch, outcomes_of
from buttonmen.computer.skill_search.turn_context import TurnContext, context_of
from buttonmen.computer.skill_search.unrolled import Face, merged, rolled
from buttonmen.die_properties import captured_score
from buttonmen.events import Event, Rerolled, RoundEnded
from buttonmen.game import play_move
from buttonmen.phases import asking
from buttonmen.position import Pause, Phase, Position


class Result(NamedTuple):
    """One way that a move can go."""

    odds: float
    context: TurnContext
    first: tuple[Face, ...]  # seat 0's dice
    second: tuple[Face, ...]
    gain: int  # in seat 0's lead in captured dice, in half points


def play(
    position: Position, move: Action, may_pause: bool, most: int
) -> tuple[list[Result], int, bool]:
    """Return the ways that a move can go, how often it was played, and whether those are all.

    The position has no captured dice. With `may_pause`, a die may raise a question when it lands.
    """
    if position.phase is Phase.ATTACK and isinstance(move, Answer):
        return [_answer_on_turn(position, move, may_pause)], 1, True
    found = outcomes_of(lambda branch: _play_once(position, move, branch), most)
    results = [
        Result(odds, context, faces[:count], faces[count:], gain)
        for (context, gain, count), faces, odds in merged(found.odds)
    ]
    return results, found.tries, found.is_exact


def _play_once(
    position: Position, move: Action, branch: Branch
) -> tuple[tuple[TurnContext, int, int], tuple[Face, ...]]:
    """Return one result: its context, gain and number of seat 0's dice, and then all the dice."""
    log: list[Event] = []
    after = play_move(position, position.to_act[0], move, branch, log)
    context = context_of(after)
    rows, captured = (
        [getattr(seat, part) for seat in after.seats] for part in ("dice", "captured")
    )
    if after.round_is_over:
        context = context_of(replace(position, passes=2))
        ended = next(event for event in log if isinstance(event, RoundEnded))
        rows, captured = (list(part or ((), ())) for part in (ended.kept, ended.captured))
    gain = captured_score(captured[0]) - captured_score(captured[1])
    return (context, gain, len(rows[0])), (*rows[0], *rows[1])


def _answer_on_turn(position: Position, answer: Answer, may_pause: bool) -> Result:
    """Return the result of an answer that does not use up the turn, with any rerolls undone."""
    log: list[Event] = []
    after = asking.answer(position, position.to_act[0], answer, SampledBranch(0, 1), log)
    rows: list[list[Face]] = [list(seat.dice) for seat in after.seats]
    for event in log:
        if isinstance(event, Rerolled):
            row, began = rows[event.seat], position.seats[event.seat].dice
            places = [at for at, die in enumerate(row) if die == event.die]
            at = min(places, key=lambda at: began[at].value != event.was)
            lost = set(began[at].skills) - {*event.die.skills, began[at].drawn_skill}
            row[at] = rolled(began[at].losing("".join(lost)), resize=True)
    pause = Pause(Phase.ATTACK, after.to_act) if may_pause else None
    return Result(1.0, context_of(after)._replace(pause=pause), tuple(rows[0]), tuple(rows[1]), 0)
