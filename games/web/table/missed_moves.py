"""The moves made since a player last moved or looked, summarised at the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.utils.functional import cached_property

from games.models import Seat
from games.web.table.game_log import LogEntry, Sentence

MAX_MOVES_SUMMARISED = 2  # moves


@dataclass(frozen=True)
class MissedMoves:
    log: Sequence[LogEntry]  # newest first
    own: Sequence[Seat]

    @cached_property
    def missed(self) -> list[LogEntry]:
        """Return the moves since their last or, after an automatic pass, since they last looked."""
        numbers = [seat.number for seat in self.own]
        seen = max((seat.seen_version for seat in self.own), default=0)

        def is_missed(entry: LogEntry) -> bool:
            return bool(numbers) and (entry.seat not in numbers or entry.version > seen)

        return list(takewhile(is_missed, self.log))

    @property
    def latest(self) -> list[Sentence]:
        """Return the sentences to announce at the table, without rolls, which the dice show.

        They cover the newest missed moves and any round's end, or else the game's last move.
        """
        newest, older = self.missed[:MAX_MOVES_SUMMARISED], self.missed[MAX_MOVES_SUMMARISED:]
        ends = (entry for entry in older if any(each.is_result for each in entry.sentences))
        entries = reversed([*newest, *ends] or self.log[:1])
        sentences = [each for entry in entries for each in entry.sentences if not each.is_roll]
        return (
            sentences
            if any(each.is_result for each in sentences)
            else [*self._last_result, *sentences]
        )

    @property
    def _last_result(self) -> list[Sentence]:
        """Return the last round's result, until the viewer takes a turn in the new round.

        They may have ended that round themselves and been sent straight on to another game.
        """
        numbers = [seat.number for seat in self.own]
        for entry in self.log if numbers else ():
            if results := [each for each in entry.sentences if each.is_result]:
                return results
            if entry.seat in numbers and any(each.is_turn for each in entry.sentences):
                break
        return []

    @cached_property
    def versions(self) -> set[int]:
        """Return the versions of the missed moves, which the log marks."""
        return {entry.version for entry in self.missed}
