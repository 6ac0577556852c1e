"""A form for each format, which asks only what that format leaves to the host."""

import hashlib
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import uuid4

from django import forms
from django.db.models.functions import Lower

from accounts.models import Player
from buttonmen import Rules
from buttonmen.formats import FORMATS
from buttonmen.formats.chaos import Chaos
from buttonmen.formats.duel import MOST_WINS_NEEDED
from buttonmen.formats.format import Format
from buttonmen.formats.royale import Royale
from buttonmen.formats.tag_team import MOST_ROUNDS
from buttonmen.order import ALL_SKILLS
from games.fields import ButtonField, CountField, Keys, NumberField, PlayerField
from games.lobby import seating
from games.lobby.actions import Place, create_game
from games.models import ButtonSet, Game
from games.models.games import MOVE_TIMES
from games.models.limits import Limits

MINUTE = timedelta(minutes=1)


class Bill(NamedTuple):
    """One of the games on offer."""

    title: str
    pitch: str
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
        widget=Keys,
        error_messages={"invalid_choice": "Choose one of the times offered."},
    )
    stakes = forms.ChoiceField(
        help_text="A game just for fun goes on your record, but moves nobody's rating.",
        choices=[("rated", "Rated"), ("fun", "Just for fun")],
        initial="rated",
        required=False,
        widget=Keys,
        error_messages={"invalid_choice": "Choose a rated game or one just for fun."},
    )
    only_set = forms.ModelChoiceField(
        ButtonSet.objects.filter(enabled=True).order_by(Lower("name")),
        label="From the set",
        empty_label="Any set",
        required=False,
    )
    only_skill = forms.ChoiceField(
        label="With the skill",
        choices=[("", "Any skill"), *((skill.name, skill.name) for skill in ALL_SKILLS)],
        required=False,
    )
    only_legal = forms.BooleanField(label="Tournament legal only", required=False)
    first_move_rush = forms.BooleanField(
        label="First-move Rush", help_text="A Rush die also acts as a Focus die.", required=False
    )
    token = forms.CharField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, bill: Bill, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bill, self.host = bill, host
        self.prepare_fields()

    def prepare_fields(self) -> None:
        """Whatever depends on the host or the bill."""

    def places(self) -> list[Place]:
        raise NotImplementedError

    def options(self) -> dict[str, Any]:
        """The fields of `Rules` that are this format's own."""
        raise NotImplementedError

    @property
    def has_limits(self) -> bool:
        return any(self[name].value() for name in ("only_set", "only_skill", "only_legal"))

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in ("casual", "first_move_rush") if name in self.fields]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_rules)

    def create(self) -> Game:
        data = self.cleaned_data
        house_rules = {field.name: data[field.name] for field in self.house_rules}
        rules = Rules(format=self.bill.format.name, **house_rules, **self.options())
        limits = Limits.of(data["only_set"], data["only_skill"], data["only_legal"])
        key, buttons_each = self._request_key(), data.get("buttons_each", 1)
        places, move_time, rated = self.places(), data["move_time"], data["stakes"] != "fun"
        return create_game(self.host, places, rules, key, limits, buttons_each, move_time, rated)

    def _request_key(self) -> str:
        """Repeated clicks share it. Going back and changing a choice makes another game."""
        answers = [self.bill.title, *(self[name].data for name in self.fields)]
        return hashlib.sha256(repr(answers).encode()).hexdigest()


def _casual(help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label="Casual play", help_text=help_text, required=False)


class FormForTwo(NewGameForm):
    opponent = PlayerField(
        help_text="A player's name. Leave it empty to post an open game that anyone may join."
    )

    def clean_opponent(self) -> Player | None:
        opponent: Player | None = self.cleaned_data["opponent"]
        if opponent == self.host:
            raise forms.ValidationError("You cannot challenge yourself.")
        return opponent

    def places(self) -> list[Place]:
        data = self.cleaned_data
        return [
            Place(self.host, data.get("button")),
            Place(data["opponent"], data.get("opponent_button")),
        ]


class DuelForm(FormForTwo):
    options_template = "games/lobby/options/duel.html"

    button = ButtonField(label="Your button")
    opponent_button = ButtonField("Let them choose", label="Their button", required=False)
    wins_needed = CountField("Rounds to win", range(1, MOST_WINS_NEEDED + 1), "rounds", initial=3)
    casual = _casual("Both players choose sizes again after every round, not only the loser.")

    def prepare_fields(self) -> None:
        for field in self.fields.values():
            if isinstance(field, ButtonField):
                field.offer(self.host)

    def options(self) -> dict[str, Any]:
        return {"wins_needed": (self.cleaned_data["wins_needed"],) * 2}


class RoyaleForm(FormForTwo):
    options_template = "games/lobby/options/royale.html"

    buttons_each = CountField("Buttons each", Royale.collections, "buttons", initial=3)
    knockouts = NumberField(
        "Stop after this many knockouts",
        2 * max(Royale.collections) - 1,
        "knockouts",
        help_text="Counting both players' together, and most knocked out wins. "
        "Leave it empty to play for last standing.",
        required=False,
    )

    def options(self) -> dict[str, Any]:
        return {"knockouts": self.cleaned_data["knockouts"] or 0}


class FormForMany(NewGameForm):
    """It takes a name for each seat. Buttons are chosen on sitting down."""

    def prepare_fields(self) -> None:
        for number, team in enumerate(self._teams):
            field = PlayerField(label=seating.seat_label(number, team))
            field.widget.attrs["placeholder"] = "Open to anyone"
            self.fields[_seat(number)] = field
        self.initial.update(seat_1=self.host.username, seat_2=self.initial.get("opponent"))

    @property
    def _teams(self) -> tuple[int | None, ...]:
        return self.bill.format.teams(self.bill.seats)

    @property
    def sides(self) -> list[tuple[seating.Side, list[forms.BoundField]]]:
        sides = seating.sides(self._teams)
        return [(side, [self[_seat(number)] for number in side.numbers]) for side in sides]

    def clean(self) -> None:
        players = [self.cleaned_data.get(_seat(number)) for number in range(self.bill.seats)]
        if self.host not in players and not self.errors:
            self.add_error(None, f"Put your own name, {self.host}, on one of the seats.")
        for number, player in enumerate(players):
            if player and number >= self._seats:
                self.add_error(_seat(number), f"A game for {self._seats} has no such seat.")

    @property
    def _seats(self) -> int:
        return int(self.cleaned_data.get("players", self.bill.seats))

    def places(self) -> list[Place]:
        return [Place(self.cleaned_data[_seat(number)]) for number in range(self._seats)]


def _seat(number: int) -> str:
    return f"seat_{number + 1}"


class TagTeamForm(FormForMany):
    options_template = "games/lobby/options/tag_team.html"

    rounds = NumberField(
        "Rounds in the match",
        MOST_ROUNDS,
        "rounds",
        help_text="It ends as soon as one team cannot be caught.",
        initial=3,
    )
    casual = _casual("Both teams choose sizes again after every round, not only the losers.")

    def options(self) -> dict[str, Any]:
        return {"rounds": self.cleaned_data["rounds"]}


class ChaosForm(FormForMany):
    options_template = "games/lobby/options/chaos.html"

    players = CountField("Players", Chaos.seatings, "players", initial=4)
    regain = forms.BooleanField(
        label="Regaining", help_text="A player outside may take back a lost die.", required=False
    )
    punk = forms.BooleanField(
        label="Punking",
        help_text="Players outside may attack each other. The format's author advises against it.",
        required=False,
    )

    def options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("regain", "punk")}


BILLS = {
    "duel": Bill(
        "Duel",
        "One on one. Capture dice, and the higher score takes the round.",
        FORMATS["duel"],
        2,
        DuelForm,
    ),
    "tag-team": Bill(
        "Tag-Team for four",
        "Two against two. One of each team is in the ring, and a partner waits to tag in.",
        FORMATS["tag-team"],
        4,
        TagTeamForm,
    ),
    "tag-team-six": Bill(
        "Tag-Team for six",
        "Three against three, with two partners to tag in and two rivals to punk.",
        FORMATS["tag-team"],
        6,
        TagTeamForm,
    ),
    "fifth-wheel": Bill(
        "Fifth Wheel",
        "Tag-team with a celebrity referee. Knock the referee out and anything goes.",
        FORMATS["fifth-wheel"],
        5,
        TagTeamForm,
    ),
    "royale": Bill(
        "Battle Royale",
        "Two players, each with a collection. When a button falls, the next comes in.",
        FORMATS["royale"],
        2,
        RoyaleForm,
    ),
    "chaos": Bill(
        "Chaos",
        "Three to twelve, each for themselves. Take a last die in the ring to win.",
        FORMATS["chaos"],
        max(Chaos.seatings),
        ChaosForm,
    ),
}
