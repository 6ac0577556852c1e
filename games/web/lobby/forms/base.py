"""The base new-game form, with the fields that every format shares."""

import hashlib
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import uuid4

from django import forms

from accounts.models import Player
from buttonmen import Rules
from buttonmen.formats.base import Format
from buttonmen.order import ALL_SKILLS
from games.models import Game
from games.models.button_limits import ButtonLimits
from games.models.games import MAX_DESCRIPTION_LENGTH, MOVE_TIMES
from games.setup.actions import Rematch, SeatRequest, create_game
from games.web.game_setup_fields import RadioRowSelect
from games.web.picker.set_field import SetField

MINUTE = timedelta(minutes=1)


class GamePreset(NamedTuple):
    """A format and number of seats that the new-game page offers, with its form class."""

    title: str
    description: str
    format: Format
    seats: int  # at most
    form: type["NewGameForm"]


class NewGameForm(forms.Form):
    options_template: str

    move_time = forms.TypedChoiceField(
        label="Time for each move",
        help_text="When it runs out, the opponent may claim the game or give more time.",
        choices=[(span // MINUTE if span else "", name) for span, name in MOVE_TIMES.items()],
        coerce=lambda minutes: int(minutes) * MINUTE,
        empty_value=None,
        initial=3 * 24 * 60,
        required=False,
        widget=RadioRowSelect,
        error_messages={"invalid_choice": "Choose one of the times offered."},
    )
    stakes = forms.ChoiceField(
        help_text="A game just for fun goes on your record, but moves nobody's rating. "
        "A private game is always just for fun.",
        choices=[("rated", "Rated"), ("fun", "Just for fun")],
        initial="rated",
        required=False,
        widget=RadioRowSelect,
        error_messages={"invalid_choice": "Choose a rated game or one just for fun."},
    )
    description = forms.CharField(
        label="Description (optional)",
        help_text=f"Anyone who can see the game can read it. Up to {MAX_DESCRIPTION_LENGTH} "
        "characters.",
        max_length=MAX_DESCRIPTION_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    only_set = SetField(label="From the set", empty_label="Any set", required=False)
    only_skill = forms.ChoiceField(
        label="With the skill",
        choices=[("", "Any skill"), *((skill.name, skill.name) for skill in ALL_SKILLS)],
        required=False,
    )
    only_legal = forms.BooleanField(label="Tournament-legal buttons", required=False)
    only_originals = forms.BooleanField(
        label="The fighters of Port Dunnage",
        help_text="This site's own. Tick both to allow either kind, or neither to allow any.",
        required=False,
    )
    first_move_rush = forms.BooleanField(
        label="First-move Rush", help_text="A Rush die also acts as a Focus die.", required=False
    )
    icons = forms.BooleanField(
        label="Play with icons",
        help_text="Sailor Moon and Tenchi Muyo! buttons use their icons against each other.",
        required=False,
    )
    secret_buttons = forms.BooleanField(
        label="Keep buttons secret",
        help_text="Nobody sees another player's button until the game starts.",
        required=False,
    )
    by_link = forms.BooleanField(
        label="Invite by link",
        help_text="Only those you send it to can join, even if they have no account yet.",
        required=False,
    )
    is_private = forms.BooleanField(
        label="Private game",
        help_text="Only its players can watch it or find it afterwards, and an open seat is filled "
        "by link. It is unrated, and stays out of the public statistics.",
        required=False,
    )
    rematch_of = forms.IntegerField(required=False, widget=forms.HiddenInput)
    token = forms.CharField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, preset: GamePreset, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.preset, self.host = preset, host
        self.prepare_fields()

    def prepare_fields(self) -> None:
        """Override this to set up fields that depend on the host or the preset."""

    def places(self) -> list[SeatRequest]:
        """Return the player and button chosen for each seat."""
        raise NotImplementedError

    def options(self) -> dict[str, Any]:
        """Return the arguments for `Rules` that are specific to this format."""
        raise NotImplementedError

    @property
    def has_limits(self) -> bool:
        names = ("only_set", "only_skill", "only_legal", "only_originals", "secret_buttons")
        return any(self[name].value() for name in names)

    @property
    def house_rules(self) -> list[forms.BoundField]:
        names = ("casual", "first_move_rush", "icons")
        return [self[name] for name in names if name in self.fields]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_rules)

    def create(self) -> Game:
        """Create the game from the valid form."""
        data = self.cleaned_data
        house_rules = {field.name: data[field.name] for field in self.house_rules}
        rules = Rules(format=self.preset.format.name, **house_rules, **self.options())
        return create_game(
            self.host,
            self.places(),
            rules,
            self._request_key(),
            ButtonLimits.of(
                data["only_set"], data["only_skill"], data["only_legal"], data["only_originals"]
            ),
            data.get("buttons_each", 1),
            data["move_time"],
            rated=data["stakes"] != "fun",
            is_private=data["is_private"],
            secret_buttons=data["secret_buttons"],
            by_link=data["by_link"],
            rematch=self._rematch(),
            description=data["description"],
        )

    def _rematch(self) -> Rematch | None:
        """Return the rematch that the form was prefilled for, unless its players were changed."""
        pk = self.cleaned_data["rematch_of"]
        last = Game.objects.with_seats().filter(pk=pk).first() if pk else None
        if last is None or not (last.has_started and last.is_over):
            return None
        players = {place.player for place in self.places()}
        is_same = players == {seat.player for seat in last.all_seats}
        return Rematch(last, Game.Rematch.NEW) if is_same else None

    def _request_key(self) -> str:
        """Return an idempotency key: the same for a repeated click, new if any choice changes."""
        answers = [self.preset.title, *(self[name].data for name in self.fields)]
        return hashlib.sha256(repr(answers).encode()).hexdigest()


def casual_field(help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label="Casual play", help_text=help_text, required=False)
