"""Gather everything that a tournament's page shows to one viewer."""

from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Paginator

from accounts.portraits.addresses import portrait_urls
from games.models import ButtonCopy
from games.models.games import Viewer
from tournaments.models import Entry, Tournament
from tournaments.pairing import MIN_PLAYERS, RoundRobin, Swiss
from tournaments.queries import overview, participation_of
from tournaments.queries.overview import Entrant, RoundSummary
from tournaments.web import standings_table
from tournaments.web.match_cards import DEPARTURE_LABELS, BracketColumn, CardBuilder, MatchCard

MAX_BRACKET_COLUMNS = 5  # rounds side by side
MAX_CHAMPION_BADGES = 3  # in the page's header, when first place is shared


class Champion(NamedTuple):
    player_id: int
    name: str
    button: ButtonCopy | None  # the last that they played


class TournamentPage:
    """The data of a tournament's page, for one viewer and one chosen round."""

    def __init__(self, tournament: Tournament, viewer: Viewer, asked_round: str = "") -> None:
        self.tournament, self._viewer = tournament, viewer
        self.is_bracket = tournament.pairing_format.knocks_out
        self.is_cross_table = isinstance(tournament.pairing_format, RoundRobin)
        # A bracket shows its future rounds. Other formats show only those that are paired.
        last = tournament.rounds if self.is_bracket and tournament.is_running else tournament.round
        self._rounds = Paginator(range(last), 1)
        self.number = self._rounds.get_page(asked_round or tournament.round).number
        is_swiss = isinstance(tournament.pairing_format, Swiss)
        self.overview = overview(tournament, only_round=self.number if is_swiss else None)
        self.participation = participation_of(tournament, viewer)
        self._cards = CardBuilder(
            tournament.pairing_format, self.participation.seed, self.portraits
        )

    @property
    def headline(self) -> str:
        tournament = self.tournament
        if tournament.is_open:
            return f"{len(self.overview.entrants)} of {tournament.capacity} places taken"
        if not tournament.is_running:
            return tournament.get_status_display()
        name = tournament.pairing_format.round_name(tournament.round, tournament.rounds)
        return f"{name} of {tournament.rounds}" if name[-1].isdigit() else name

    @cached_property
    def portraits(self) -> dict[int, str]:
        """Return the address of each entrant's portrait, by their id as a player."""
        return portrait_urls(each.id for each in self.overview.entrants)

    @property
    def champions(self) -> list[Champion]:
        winners = self.overview.winners
        has_room = len(winners) <= MAX_CHAMPION_BADGES
        return [
            Champion(each.id, each.name, self._last_button_played(each) if has_room else None)
            for each in winners
        ]

    def _last_button_played(self, winner: Entrant) -> ButtonCopy | None:
        assert winner.seed
        played = self.tournament.matches.of_seed(winner.seed).exclude(game=None)
        match = played.order_by("round").last()
        return match.buttons[match.seeds.index(winner.seed)] if match else None

    @property
    def own_place(self) -> int | None:
        rows = self.overview.standings
        return next(
            (row.place for row in rows if row.entrant.seed == self.participation.seed), None
        )

    @property
    def still_needed(self) -> int:
        """Return how many more entrants it needs before it can start."""
        return max(MIN_PLAYERS - len(self.overview.entrants), 0)

    @property
    def cannot_fill(self) -> bool:
        """Return True if it starts when full, and would not be even if every invitee accepted."""
        tournament = self.tournament
        is_waiting = tournament.by_invitation and tournament.start == Tournament.Start.WHEN_FULL
        expected = len(self.overview.entrants) + len(self.overview.invited)
        return is_waiting and expected < tournament.capacity

    @property
    def is_organiser(self) -> bool:
        return self._viewer.pk == self.tournament.organiser_id

    @property
    def has_controls(self) -> bool:
        """Return True for its organiser, and for staff who may cancel it."""
        return self.is_organiser or "cancel" in self.participation.may

    @cached_property
    def removable(self) -> list[Entrant]:
        """Return the entrants and invited players, other than the viewer, by name."""
        playing = [each for each in self.overview.entrants if each.status == Entry.Status.ENTERED]
        others = (each for each in playing + self.overview.invited if each.id != self._viewer.pk)
        return sorted(others, key=lambda each: each.name.lower())

    @property
    def roster(self) -> list[tuple[Entrant, str]]:
        """Return each entrant with a label for how they left, or "" if they have not."""
        return [(each, DEPARTURE_LABELS.get(each.status, "")) for each in self.overview.entrants]

    @property
    def round(self) -> RoundSummary:
        return self.overview.rounds[self.number - 1]

    @property
    def round_links(self) -> list[int | None]:
        """Return the round numbers to link to. None stands for a run that is left out."""
        numbers = self._rounds.get_elided_page_range(self.number, on_each_side=3, on_ends=1)
        return [each if isinstance(each, int) else None for each in numbers]

    @property
    def cards(self) -> list[MatchCard]:
        return self._cards.of(self.round)

    @property
    def shows_whole_bracket(self) -> bool:
        return len(self.overview.rounds) <= MAX_BRACKET_COLUMNS

    @property
    def neighbours(self) -> tuple[RoundSummary | None, RoundSummary | None]:
        """Return the rounds before and after the one that is shown."""
        rounds = {each.number: each for each in self.overview.rounds}
        return rounds.get(self.number - 1), rounds.get(self.number + 1)

    @property
    def bracket(self) -> list[BracketColumn]:
        """Return as many rounds as fit a desktop, from the chosen one. A phone shows that alone."""
        rounds = self.overview.rounds
        last = min(self.number + MAX_BRACKET_COLUMNS - 1, len(rounds))
        return self._cards.bracket(rounds, range(max(last - MAX_BRACKET_COLUMNS, 0) + 1, last + 1))

    @property
    def table_rows(self) -> list[standings_table.TableRow]:
        return list(
            standings_table.table_rows(
                self.overview, self.participation.seed, crossed=self.is_cross_table
            )
        )

    @property
    def tie_breaks(self) -> list[tuple[str, str, str]]:
        """Return the name, initials and explanation of each tie-break."""
        named = self.overview.tie_breaks.items()
        return [(name, standings_table.initials(name), sentence) for name, sentence in named]
