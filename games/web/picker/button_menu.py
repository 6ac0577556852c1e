"""The buttons that a player may choose, grouped as favourites, recently played and by set."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models.functions import Lower

from accounts.models import Player
from buttonmen import storage
from games.models import ButtonCopy, Seat
from games.models.buttons import ButtonQuerySet

MAX_RECENT_BUTTONS = 6
RECENT_SEATS_SEARCHED = 40
FAVOURITES, RECENT = "Favourites", "Recently played"


class MenuItem(NamedTuple):
    """The fields of a button that a list needs. Hundreds of model instances would be too slow."""

    id: int
    name: str
    recipe: str
    set_id: int | None
    set_name: str | None
    skill_names: str
    tournament_legal: bool
    in_random_draws: bool

    @property
    def label(self) -> str:
        return f"{self.name} · {self.recipe or 'recipe made at the start'}"

    @property
    def group(self) -> str:
        return self.set_name or "Your workshop"


MenuGroup = tuple[str, list[MenuItem]]


class ButtonMenu:
    def __init__(self, player: Player, buttons: ButtonQuerySet) -> None:
        self.player, self.buttons = player, buttons

    @cached_property
    def items(self) -> list[MenuItem]:
        buttons = self.buttons.order_by(Lower("set__name").asc(nulls_first=True), Lower("name"))
        columns = [name.replace("set_name", "set__name") for name in MenuItem._fields]
        return [MenuItem(*row) for row in buttons.values_list(*columns)]

    @cached_property
    def sets(self) -> list[MenuGroup]:
        """Return the buttons grouped by set, with the player's workshop first."""
        return [(name, list(group)) for name, group in groupby(self.items, lambda e: e.group)]

    @cached_property
    def shortcuts(self) -> list[MenuGroup]:
        """Return the groups of favourite and recent buttons, which are in `sets` as well."""
        offered = {item.id: item for item in self.items}
        starred = self.player.favourite_buttons.values_list("pk", flat=True)
        favourites = [offered[pk] for pk in starred if pk in offered]
        recent = [offered[pk] for pk in recently_played_ids(self.player) if pk in offered]
        groups = [(FAVOURITES, favourites), (RECENT, recent[:MAX_RECENT_BUTTONS])]
        return [(name, items) for name, items in groups if items]


def recently_played_ids(player: Player) -> list[int]:
    """Return the ids of the buttons in the player's latest games, newest first."""
    seats = Seat.objects.filter(player=player, taken=True, stored_buttons__isnull=False)
    stored = seats.order_by("-game_id").values_list("stored_buttons", flat=True)[
        :RECENT_SEATS_SEARCHED
    ]
    choices = (storage.load(each, tuple[ButtonCopy, ...]) for each in stored if each)
    return list(dict.fromkeys(copy.id for copies in choices for copy in copies))
