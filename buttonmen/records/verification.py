"""Verifying a game record: first its rolls against its seed, then by replaying its moves."""

from collections.abc import Iterator
from itertools import pairwise

from buttonmen.position import Phase
from buttonmen.randomness import DrawReason, SealedChance, seal
from buttonmen.records.findings import Finding, Report, Result, draw_name, mismatch
from buttonmen.records.record import Move, Record, Uncheckable
from buttonmen.records.replay_check import check_by_replay


def verify(record: Record) -> Report:
    """Return a report on the record. Raise `Uncheckable` if it has no seed to check against."""
    if record.seed is None:
        raise Uncheckable(
            "It has no seed, which is revealed only when the game ends. Download it again then."
        )
    findings = sorted(_findings(record, record.seed), key=lambda each: each.result is Result.RETOLD)
    return Report(len(record.moves), sum(len(move.draws) for move in record.moves), findings)


def _findings(record: Record, seed: str) -> list[Finding]:
    """Check the seal, the moves' order, the rolls and the replay, and return the problems."""
    if seal(seed) != record.seal:
        return [mismatch(None, "The seed is not the one promised: its hash is not the seal.")]
    if gaps := list(_out_of_order(record)):
        return gaps
    wrong = [finding for move in record.moves if (finding := _first_wrong_roll(move, seed))]
    faulted = {finding.move for finding in wrong}
    others = [finding for finding in check_by_replay(record, seed) if finding.move not in faulted]
    return [*sorted(wrong + others, key=lambda each: each.move or 0), *_missing_end(record)]


def _out_of_order(record: Record) -> Iterator[Finding]:
    """Yield a finding for a missing start, and each move that is misnumbered or incomplete."""
    if not record.moves or record.moves[0].seat is not None or record.moves[0].action:
        yield mismatch(None, "The start of the game is missing.")
    for before, move in pairwise(record.moves):
        if move.number <= before.number:
            text = f"Move {move.number} is out of order: it comes after move {before.number}."
            yield mismatch(move.number, text)
        elif move.seat is None or move.action is None:
            yield mismatch(move.number, f"Move {move.number} does not say who did what.")


def _missing_end(record: Record) -> Iterator[Finding]:
    """Yield a finding if the record stops before the game is over."""
    last = record.moves[-1]
    if last.position.phase is not Phase.OVER:
        yield mismatch(last.number, f"The record stops at move {last.number}, before the end.")


def _first_wrong_roll(move: Move, seed: str) -> Finding | None:
    """Return a finding for the move's first roll that the seed does not give.

    One is enough, since a roll dropped or added puts all the move's later ones out.
    """
    chance = SealedChance(seed, move.number)
    for place, draw in enumerate(move.draws, 1):
        which = f"Move {move.number}, roll {place} ({draw_name(draw)})"
        is_die = draw.why in (DrawReason.OPENING, DrawReason.REROLL)
        if len(draw.options) != draw.among or (is_die and draw.offered != 1):
            return mismatch(move.number, f"{which} lists options that it cannot have had.")
        if (due := chance.pick(draw.options, draw.why)) != draw.result:
            return mismatch(move.number, f"{which} is {draw.result}, but the seed gives {due}.")
    return None
