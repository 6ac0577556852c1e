"""Grouping a mail's notices by game, with the most urgent first."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from notifications.models import Notice

Kind = Notice.Kind

_KINDS_BY_URGENCY: list[str] = [
    Kind.DEADLINE,
    Kind.LATE,
    Kind.MOVED,
    Kind.TURN,
    Kind.CHALLENGE,
    Kind.MODERATION,
    Kind.END,
    Kind.TOURNAMENT,
    Kind.START,
    Kind.BUTTON,
    Kind.MESSAGE,
    Kind.REPORT,
    Kind.MENTION,
    Kind.REPLY,
]
_WAITING_KINDS = {Kind.DEADLINE, Kind.MOVED, Kind.TURN, Kind.CHALLENGE}
_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class NoticeGroup:
    """A player's notices about one game, or a single notice that is about no game."""

    notices: list[Notice]

    @property
    def lead(self) -> Notice:
        """Return the most urgent notice."""
        return min(self.notices, key=lambda notice: _KINDS_BY_URGENCY.index(notice.kind))

    @property
    def kinds(self) -> set[str]:
        return {notice.kind for notice in self.notices}

    @property
    def is_waiting(self) -> bool:
        return bool(self.kinds & _WAITING_KINDS)

    @property
    def urgency(self) -> tuple[int, datetime, int, datetime]:
        """Return a sort key: deadline notices, then the nearest deadline, the kind, the oldest."""
        lead = self.lead
        seats = (notice.awaited_seat for notice in self.notices)
        deadline = min((seat.deadline for seat in seats if seat and seat.deadline), default=_NEVER)
        rank = _KINDS_BY_URGENCY.index(lead.kind)
        return min(rank, _KINDS_BY_URGENCY.index(Kind.TURN)), deadline, rank, lead.created_at


def group_notices(notices: Iterable[Notice]) -> list[NoticeGroup]:
    """Return a group for each game, most urgent first. A notice with no game is its own group."""
    grouped: dict[int | Notice, list[Notice]] = defaultdict(list)
    for notice in notices:
        grouped[notice.game_id or notice].append(notice)
    return sorted(map(NoticeGroup, grouped.values()), key=lambda group: group.urgency)
