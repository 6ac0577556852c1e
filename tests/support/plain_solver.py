"""A slow, exact solver of a duel's round, made of `legal_actions` and `apply` alone."""

from msgspec.structs import replace

from buttonmen import Action, Phase, Position, Tape, apply, legal_actions, score
from buttonmen.formats.duel import MAX_DUEL_ROUNDS
from buttonmen.randomness import TapeExhausted


def chances_of_moves(position: Position) -> list[tuple[Action, float]]:
    """Return each legal move of seat 0, with its chance of winning the round. A draw is half."""
    known: dict[object, float] = {}

    def chance(at: Position) -> float:
        if at.phase is Phase.OVER:
            first, second = at.last_scores
            return 0.5 if first == second else float(first > second)
        first, second = at.seats
        key = (first.dice, second.dice, score(first) - score(second), at.to_act, at.passes)
        if key not in known:
            (seat,) = at.to_act
            known[key] = (min if seat else max)(after(at, move) for move in legal_actions(at, seat))
        return known[key]

    def after(at: Position, move: Action, drawn: tuple[int, ...] = ()) -> float:
        try:
            reached = apply(at, at.to_act[0], move, Tape(drawn)).position
        except TapeExhausted as need:
            return sum(after(at, move, (*drawn, each)) for each in need.options) / len(need.options)
        return chance(reached)

    last_round = replace(position, round=MAX_DUEL_ROUNDS)  # so that no next round is rolled
    return [(move, after(last_round, move)) for move in legal_actions(position, 0)]
