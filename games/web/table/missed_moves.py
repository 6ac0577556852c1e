"""What a player has missed."""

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
        """Since their last move or, if a pass was made for them, since they last looked."""
        numbers = [seat.number for seat in self.own]
        seen = max((seat.seen_version for seat in self.own), default=0)

        def is_news(entry: LogEntry) -> bool:
            return bool(numbers) and (entry.seat not in numbers or entry.version > seen)

        return list(takewhile(is_news, self.log))

    @property
    def latest(self) -> list[Sentence]:
        """The last of it and any round's end, or else the last move, less what the dice show."""
        newest, older = self.missed[:MAX_MOVES_SUMMARISED], self.missed[MAX_MOVES_SUMMARISED:]
        ends = (entry for entry in older if any(each.is_result for each in entry.sentences))
        told = reversed([*newest, *ends] or self.log[:1])
        news = [each for entry in told for each in entry.sentences if not each.is_roll]
        return news if any(each.is_result for each in news) else [*self._last_result, *news]

    @property
    def _last_result(self) -> list[Sentence]:
        """Until they take a turn in the new round: they may have ended the last and gone on."""
        numbers = [seat.number for seat in self.own]
        for entry in self.log if numbers else ():
            if results := [each for each in entry.sentences if each.is_result]:
                return results
            if entry.seat in numbers and any(each.is_turn for each in entry.sentences):
                break
        return []

    @property
    def in_full(self) -> list[LogEntry]:
        """Oldest first. Empty where `latest` has said it all."""
        return self.missed[::-1] if len(self.missed) > MAX_MOVES_SUMMARISED else []
