"""Search finished games, newest first.

A page begins after a given game, not at an offset, and nothing counts the matches. So the last page
costs the same as the first.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, time
from operator import itemgetter
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Seat
from games.models.games import Viewer
from games.models.seats import numbered_computer_name
from stats.counting.game_summaries import button_played
from stats.models import Result, Summary


class FoundSeat(NamedTuple):
    """One seat of a game in the search results."""

    player: str  # empty for a guest, who has no profile
    name: str  # for display: computers of the same level are numbered
    button: str  # as it was called in the game
    team: int
    outcome: str


class FoundGame(NamedTuple):
    """A game, seen from the side that was searched for, or else from the winner's."""

    game: int
    finished_at: datetime
    format: str
    rated: bool
    is_private: bool
    side: list[FoundSeat]
    against: list[FoundSeat]

    @property
    def outcome(self) -> str:
        return self.side[0].outcome


class WantedButton(NamedTuple):
    """A button name to search by. It matches games played under it, and buttons so named now."""

    folded_name: str
    current_ids: tuple[int, ...] = ()

    def conditions(self) -> list[Q]:
        return [Q(played_as=self.folded_name), *(Q(button=pk) for pk in self.current_ids)]


@dataclass(frozen=True)
class GameSearch:
    """A search's filters.

    The button, opponent and result are all those of one seat: the player's, if one is named.
    """

    player: Player | None = None
    opponent: Player | None = None
    button: WantedButton | None = None
    format: str = ""
    result: str = ""
    since: date | None = None
    until: date | None = None
    before: Summary | None = None
    viewer: Viewer = field(default_factory=AnonymousUser)  # their own private games match too

    def latest(self, limit: int) -> tuple[list[FoundGame], bool]:
        """Return up to `limit` matching games, and whether there may be older ones."""
        matches: list[tuple[int, int | None]]
        if self.player or self.button:
            matches = list(self._teams(limit + 1).items())
        else:
            keys = self._filter_and_order(Summary.objects.all(), "pk").values_list("pk", flat=True)
            matches = [(key, None) for key in keys[: limit + 1]]
        return _load_games(dict(matches[:limit])), len(matches) > limit

    def _teams(self, enough: int) -> dict[int, int]:
        """Return the matching team by summary, newest first.

        Each condition has a query of its own, which reads one index in order and stops early.
        """
        rows: list[tuple[datetime, int, int]] = []
        for condition in self.button.conditions() if self.button else [Q()]:
            seats = self._filter_and_order(self._seats(condition), "summary_id")
            rows += seats.values_list("finished_at", "summary_id", "team")[:enough]
        rows.sort(key=itemgetter(0, 1), reverse=True)
        return {summary: team for _, summary, team in rows}

    def _seats(self, condition: Q) -> QuerySet[Result]:
        """Return the results that match the player, opponent, outcome and button condition."""
        wanted = {
            "player": self.player,
            "opponent": self.opponent,
            "outcome": self.result,
            "for_player": not self.button,
        }
        seats = Result.objects.filter(**{name: value for name, value in wanted.items() if value})
        if not self.button:
            return seats
        seats = seats.filter(condition)
        # In a mirror match several seats have the button, and the first stands for the game.
        earlier = seats.filter(summary=OuterRef("summary"), seat__lt=OuterRef("seat"))
        return seats.filter(~Exists(earlier))

    def _filter_and_order(self, rows: QuerySet[Any], summary: str) -> QuerySet[Any]:
        """Apply the visibility, format, date and paging filters, and order newest first."""
        visible = Game.objects.visible_to(self.viewer).filter(summary=OuterRef(summary))
        rows = rows.filter(Exists(visible))
        if not self.player or self.player.is_computer:
            # A game with a guest is listed only in the history of the people who played it.
            guests = Result.objects.filter(summary=OuterRef(summary), player__is_guest=True)
            rows = rows.filter(~Exists(guests))
        if self.format:
            rows = rows.filter(format=self.format)
        if self.since:
            rows = rows.filter(finished_at__gte=_local_datetime(self.since, time.min))
        if self.until:
            rows = rows.filter(finished_at__lte=_local_datetime(self.until, time.max))
        if last := self.before:
            shown = {"finished_at": last.finished_at, f"{summary}__gte": last.pk}
            rows = rows.filter(finished_at__lte=last.finished_at).exclude(**shown)
        return rows.order_by("-finished_at", f"-{summary}")


def _local_datetime(day: date, moment: time) -> datetime:
    return datetime.combine(day, moment, timezone.get_current_timezone())


def _load_games(teams: dict[int, int | None]) -> list[FoundGame]:
    """Load the games to show. `teams` maps each summary's id to the team that was searched for."""
    shown = ("finished_at", "format", "rated", "game__is_private")
    summaries = Summary.objects.select_related("game").only(*shown).in_bulk(teams)
    seats = Seat.objects.filter(game__in=[each.game_id for each in summaries.values()])
    buttons, characters, held = {}, {}, defaultdict(list)
    for seat in seats.only("game", "number", "player", "stored_buttons", "character_name"):
        characters[seat.game_id, seat.number] = seat.character_name
        buttons[seat.game_id, seat.number] = button_played(seat)
        held[seat.game_id, seat.player_id].append(seat.number)
    found_seats = defaultdict(list)
    results = Result.objects.filter(summary__in=teams).order_by("seat")
    for key, player, username, level, is_guest, number, team, outcome in results.values_list(
        "summary",
        "player",
        "player__username",
        "player__level",
        "player__is_guest",
        "seat",
        "team",
        "outcome",
    ):
        game = summaries[key].game_id
        name = numbered_computer_name(username, number, held[game, player]) if level else username
        name = characters[game, number] or name
        profile = "" if is_guest or characters[game, number] else username
        found_seats[key].append(FoundSeat(profile, name, buttons[game, number], team, outcome))
    return [_found_game(summaries[key], found_seats[key], team) for key, team in teams.items()]


def _found_game(summary: Summary, found_seats: list[FoundSeat], team: int | None) -> FoundGame:
    """Split a game's seats into `team`, or the winners if it is None, and the rest."""
    if team is None:
        team = min(found_seats, key=lambda each: each.outcome == "lost").team
    side = [each for each in found_seats if each.team == team]
    against = [each for each in found_seats if each.team != team]
    facts = summary.game_id, summary.finished_at, summary.format, summary.rated
    return FoundGame(*facts, summary.game.is_private, side, against)
