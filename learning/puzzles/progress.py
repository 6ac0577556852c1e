"""Read what a player, a guest or a visitor has tried, with their rating and their streak."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils.functional import cached_property

from accounts.guests import guest_of
from accounts.models import Player
from learning.models import PuzzleRating, PuzzleTry, StoredPuzzle
from learning.puzzles import daily, ratings, tries


class Progress:
    """The puzzle progress of whoever sent the request. `player` is None for a visitor."""

    def __init__(self, request: HttpRequest) -> None:
        self.player: Player | None = (
            request.user if request.user.is_authenticated else guest_of(request)
        )
        self._in_session = [] if self.player else tries.in_session(request)

    def try_at(self, puzzle: StoredPuzzle, day: date | None = None) -> PuzzleTry | None:
        """Return their try at this day's puzzle or, with no day, their first at the puzzle."""
        if puzzle.pk is None:
            return None
        new = PuzzleTry(puzzle=puzzle, day=day)
        earlier: Iterable[PuzzleTry] = self._in_session
        if self.player:
            earlier = PuzzleTry.objects.filter(player=self.player, puzzle=puzzle).order_by("pk")
        return next((each for each in earlier if tries.is_repeat(new, each)), None)

    @property
    def tried(self) -> Q:
        """Return the filter for the stored puzzles that they have tried."""
        if self.player:
            return Q(pk__in=PuzzleTry.objects.filter(player=self.player).values("puzzle"))
        return Q(pk__in=[each.puzzle_id for each in self._in_session])

    @cached_property
    def counts(self) -> dict[str, int]:
        """Return how many tries they have made, and how many of those were right."""
        if self.player:
            solved = Count("pk", filter=Q(is_solved=True))
            return PuzzleTry.objects.filter(player=self.player).aggregate(
                tried=Count("pk"), solved=solved
            )
        results = [each.is_solved for each in self._in_session]
        return {"tried": len(results), "solved": sum(results)}

    @cached_property
    def rating(self) -> PuzzleRating:
        stored = PuzzleRating.objects.filter(player=self.player).first() if self.player else None
        return stored or ratings.new_rating()

    @property
    def rating_text(self) -> str:
        return ratings.shown(self.rating)

    @cached_property
    def daily_results(self) -> dict[date, bool]:
        """Return whether they solved each daily puzzle that they tried."""
        results: Iterable[tuple[date | None, bool]]
        if self.player:
            results = (
                PuzzleTry.objects.filter(player=self.player)
                .exclude(day=None)
                .values_list("day", "is_solved")
            )
        else:
            results = ((each.day, each.is_solved) for each in self._in_session)
        return {day: is_solved for day, is_solved in results if day}

    @property
    def solved_today(self) -> bool | None:
        """Return whether they solved today's puzzle, or None if they have yet to try."""
        return self.daily_results.get(daily.today())

    @cached_property
    def streak(self) -> daily.Streak:
        return daily.streak_of(self.daily_results)
