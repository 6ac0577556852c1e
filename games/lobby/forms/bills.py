"""The games on offer."""

from buttonmen.formats import FORMATS
from buttonmen.formats.chaos import Chaos
from games.lobby.forms.base import Bill
from games.lobby.forms.for_many import ChaosForm, TagTeamForm
from games.lobby.forms.for_two import DuelForm, RoyaleForm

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
