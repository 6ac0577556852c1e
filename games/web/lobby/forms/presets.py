"""The kinds of game that the new-game page offers, keyed by its `format` parameter."""

from buttonmen.formats import FORMATS
from buttonmen.formats.chaos import Chaos
from games.web.lobby.forms.base import GamePreset
from games.web.lobby.forms.multiplayer import ChaosForm, TagTeamForm
from games.web.lobby.forms.two_player import DuelForm, RoyaleForm

PRESETS = {
    "duel": GamePreset(
        "Duel",
        "One on one. Capture dice, and the higher score takes the round.",
        FORMATS["duel"],
        2,
        DuelForm,
    ),
    "tag-team": GamePreset(
        "Tag-Team for four",
        "Two against two. One of each team is in the ring, and a partner waits to tag in.",
        FORMATS["tag-team"],
        4,
        TagTeamForm,
    ),
    "tag-team-six": GamePreset(
        "Tag-Team for six",
        "Three against three, with two partners to tag in and two rivals to punk.",
        FORMATS["tag-team"],
        6,
        TagTeamForm,
    ),
    "fifth-wheel": GamePreset(
        "Fifth Wheel",
        "Tag-team with a celebrity referee. Knock the referee out and anything goes.",
        FORMATS["fifth-wheel"],
        5,
        TagTeamForm,
    ),
    "royale": GamePreset(
        "Battle Royale",
        "Two players, each with a collection. When a button falls, the next comes in.",
        FORMATS["royale"],
        2,
        RoyaleForm,
    ),
    "chaos": GamePreset(
        "Chaos",
        "Three to twelve, each for themselves. Take a last die in the ring to win.",
        FORMATS["chaos"],
        max(Chaos.seatings),
        ChaosForm,
    ),
}
