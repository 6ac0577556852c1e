"""Search, filter and sort a list of games, as the page's query string asks.

Words are matched here and not in SQL, since SQLite and PostgreSQL disagree about letter case
outside ASCII. Nothing is read that the viewer's row for the game could not show.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from django import forms
from django.db.models import Case, F, JSONField, QuerySet, Value, When
from django.db.models.functions import Coalesce, NullIf
from django.http import QueryDict

from buttonmen import storage
from buttonmen.catalogue import fold
from games.models import ButtonCopy, Game, Seat
from games.models.games import GameQuerySet, Viewer
from games.web.home.game_filters import GameFilter

MAX_SEARCH_LENGTH = 100


def _simplify(text: str) -> str:
    """Return the text without letter case or accents."""
    letters = unicodedata.normalize("NFD", fold(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class SeatFacts(NamedTuple):
    is_own: bool
    player_name: str | None
    stored_buttons: Any  # or the viewer's own secret choice
    is_awaited: bool
    deadline: datetime | None


@dataclass(frozen=True)
class GameFacts:
    """What a game is searched and sorted by. It loads much faster than a `GameRow`."""

    number: int
    changed_at: datetime
    caption: str  # its description and occasion
    seats: list[SeatFacts]

    @property
    def others(self) -> list[str]:
        """Return the other players' names, simplified."""
        seats = (seat for seat in self.seats if not seat.is_own)
        return [_simplify(seat.player_name) for seat in seats if seat.player_name]

    @property
    def due(self) -> float:
        """Return `GameRow.deadline` as a timestamp, or infinity if there is none."""
        seats = [seat for seat in self.seats if seat.is_own and seat.is_awaited] or self.seats
        return min((seat.deadline.timestamp() for seat in seats if seat.deadline), default=inf)

    def has_words(self, words: list[str]) -> bool:
        """Return True if each word is the game's number, or is part of its text."""
        stored = (seat.stored_buttons for seat in self.seats if seat.stored_buttons)
        buttons = (copy for each in stored for copy in storage.load(each, tuple[ButtonCopy, ...]))
        text = _simplify(" ".join([self.caption, *self.others, *(each.name for each in buttons)]))
        return all(word.removeprefix("#") == str(self.number) or word in text for word in words)


class Order(NamedTuple):
    label: str
    key: Callable[[GameFacts], Any]


ORDERS = {
    "time": Order("Least time left", lambda game: game.due),
    "active": Order("Latest activity", lambda game: -game.changed_at.timestamp()),
    "idle": Order("Longest idle", lambda game: game.changed_at),
    # A game for two is listed under its opponent's name, so those come first.
    "opponent": Order("Opponent", lambda game: (len(game.seats), not game.others, game.others)),
    "newest": Order("Newest game", lambda game: -game.number),
    "oldest": Order("Oldest game", lambda game: game.number),
}


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=MAX_SEARCH_LENGTH,
        error_messages={"max_length": f"A search can have {MAX_SEARCH_LENGTH} characters at most."},
        widget=forms.SearchInput(
            {
                "placeholder": "Search players, buttons, descriptions or numbers",
                "autocomplete": "off",
                "autocapitalize": "none",
            }
        ),
    )
    sort = forms.ChoiceField(
        label="Sort by",
        required=False,
        choices=[("", "Sort by…"), *((name, order.label) for name, order in ORDERS.items())],
        error_messages={"invalid_choice": "Games cannot be sorted by “%(value)s”."},
    )


class GameSearch:
    """A viewer's search among some games. An invalid field is reported and ignored."""

    def __init__(
        self, query: QueryDict, filters: type[GameFilter], games: GameQuerySet, viewer: Viewer
    ) -> None:
        self.viewer = viewer
        self.form, self.filters = SearchForm(query), filters(query, games, viewer)
        self.form.full_clean()
        self.words = _simplify(self.form.cleaned_data.get("q", "")).split()
        self.order = ORDERS.get(self.form.cleaned_data.get("sort", ""))
        self.has_filters = any(query.get(name) for name in self.filters.filters)
        self.is_narrowed = self.has_filters or bool(self.words)
        self.is_in_use = self.has_filters or any(query.get(name) for name in self.form.fields)

    @property
    def invalid_fields(self) -> list[forms.BoundField]:
        return [field for field in (*self.form, *self.filters.form) if field.errors]

    def apply(self, game_ids: list[int]) -> list[int]:
        """Return those of the games that match, in the order asked for or else as given."""
        if not (self.is_narrowed or self.order):
            return game_ids
        found = [self._matches[pk] for pk in game_ids if pk in self._matches]
        if self.order:
            found.sort(key=self.order.key)
        return [game.number for game in found]

    @cached_property
    def _matches(self) -> dict[int, GameFacts]:
        games = _load_facts(self.filters.qs, self.viewer)
        return {game.number: game for game in games if not self.words or game.has_words(self.words)}


def _load_facts(games: QuerySet[Game], viewer: Viewer) -> list[GameFacts]:
    """Load the facts of these games, in two queries."""
    is_own_secret = When(player=viewer.pk or 0, secret_choice__isnull=False, then="secret_choice")
    buttons_shown = Case(is_own_secret, default=F("stored_buttons"), output_field=JSONField())
    name_shown = Coalesce(NullIf("character_name", Value("")), "player__username")
    found = Seat.objects.filter(game__in=games.values("pk")).values_list(
        "game", "player", name_shown, buttons_shown, "awaited_since", "deadline"
    )
    seats = defaultdict(list)
    for game_id, player_id, name, buttons, awaited_since, deadline in found:
        is_own = player_id is not None and player_id == viewer.pk
        seats[game_id].append(SeatFacts(is_own, name, buttons, awaited_since is not None, deadline))
    loaded = games.only(
        "changed_at", "occasion", "description", "description_needs_account", "host"
    )
    return [
        GameFacts(
            game.pk,
            game.changed_at,
            f"{game.description_for(viewer)} {game.occasion}",
            seats[game.pk],
        )
        for game in loaded
    ]
