"""The buttons that a player may choose, and the few of them that a page lists unasked."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse

from accounts.models import Player
from buttonmen import storage
from buttonmen.catalogue import fold
from games.catalogue.sharing import without_blocked
from games.models import Button, ButtonCopy, Seat
from games.models.button_limits import ButtonLimits
from games.models.buttons import ButtonQuerySet
from games.web.picker.button_search import matching

PAGE_LENGTH = 40
MAX_FAVOURITES_LISTED = 200
MAX_RECENT_BUTTONS = 6
RECENT_SEATS_SEARCHED = 40
FAVOURITES, RECENT = "Favourites", "Recently played"


class MenuItem(NamedTuple):
    """What a list shows of a button. The search's reply has the same fields."""

    id: int
    name: str
    recipe: str
    set_id: int | None
    group: str
    skill_names: str
    tournament_legal: bool
    is_original: bool

    @property
    def label(self) -> str:
        return f"{self.name} · {self.recipe}"


MenuGroup = tuple[str, list[MenuItem]]


def menu_items(buttons: ButtonQuerySet, viewer: Player) -> list[MenuItem]:
    """Return the buttons as items, each in the group of its set or of its author's workshop."""
    columns = "pk", "name", "recipe", "set", "set__name", "author__username", "skill_names"
    rows = buttons.values_list(*columns, "tournament_legal", "set__is_original")
    items = []
    for pk, name, recipe, set_id, set_name, author, skills, is_legal, is_original in rows:
        workshop = "Your workshop" if author == viewer.username else f"Shared by {author}"
        dice = recipe or "recipe made at the start"
        group = set_name or workshop
        items.append(MenuItem(pk, name, dice, set_id, group, skills, is_legal, bool(is_original)))
    return items


class ButtonMenu:
    """The player's usable buttons among `allowed`. `search_url` must search the same ones."""

    def __init__(self, player: Player, allowed: ButtonQuerySet, search_url: str) -> None:
        self.player, self.search_url = player, search_url
        allowed = without_blocked(allowed, player)
        self.usable = allowed.usable_by(player)
        self.offered = allowed.offered_to(player)  # which leaves most public buttons to a search

    @classmethod
    def within(cls, player: Player, limits: ButtonLimits) -> "ButtonMenu":
        """Return the menu for a game with these limits."""
        query = {
            "only_set": limits.set,
            "only_skill": limits.skill,
            "only_legal": limits.tournament_legal,
            "only_originals": limits.originals,
            "no_extra_skills": limits.no_extra_skills,
        }
        url = reverse("button_search", query={key: each for key, each in query.items() if each})
        return cls(player, limits.narrow(Button.objects.all()), url)

    @cached_property
    def shortcuts(self) -> list[MenuGroup]:
        """Return the groups of favourite and recent buttons."""
        starred = self.usable.filter(fans=self.player)[:MAX_FAVOURITES_LISTED]
        played = recently_played_ids(self.player)
        recent = menu_items(self.usable.filter(pk__in=played), self.player)
        recent.sort(key=lambda item: played.index(item.id))
        favourites = menu_items(starred, self.player)
        groups = [(FAVOURITES, favourites), (RECENT, recent[:MAX_RECENT_BUTTONS])]
        return [(name, items) for name, items in groups if items]

    @cached_property
    def first_sets(self) -> list[MenuGroup]:
        """Return a few of the player's own buttons and of the catalogue's, grouped by set.

        They are the oldest, since any other order would read every button.
        """
        oldest = self.offered.order_by("pk")
        sources = oldest.filter(author=self.player, set=None), oldest.exclude(set=None)
        items = [item for each in sources for item in menu_items(each[:PAGE_LENGTH], self.player)]
        items.sort(key=lambda item: (bool(item.set_id), fold(item.group), fold(item.name)))
        return [(name, list(group)) for name, group in groupby(items, lambda item: item.group)]

    def best_matches(self, text: str) -> list[MenuItem]:
        return menu_items(matching(self.usable, text)[:PAGE_LENGTH], self.player)

    def id_named(self, name: str) -> int | None:
        """Return the id of the button on offer with this whole name, if there is exactly one."""
        ids = self.offered.filter(folded_name=fold(name)).values_list("pk", flat=True)[:2]
        return ids[0] if len(ids) == 1 else None


def recently_played_ids(player: Player) -> list[int]:
    """Return the ids of the buttons in the player's latest games, newest first."""
    seats = Seat.objects.filter(player=player, taken=True, stored_buttons__isnull=False)
    stored = seats.order_by("-game_id").values_list("stored_buttons", flat=True)[
        :RECENT_SEATS_SEARCHED
    ]
    choices = (storage.load(each, tuple[ButtonCopy, ...]) for each in stored if each)
    return list(dict.fromkeys(copy.id for copies in choices for copy in copies))
