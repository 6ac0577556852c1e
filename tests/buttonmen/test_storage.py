"""Format 1, written out. If one of these fails, games already stored would no longer load."""

import json
from typing import get_args

import pytest

from buttonmen import (
    Action,
    Attack,
    Button,
    Choose,
    Decline,
    Focus,
    Pass,
    Phase,
    Position,
    Rules,
    Surrender,
    events,
    parse_recipe,
    storage,
)
from buttonmen.chance import Draw, Why
from buttonmen.dice import Die
from buttonmen.position import Seat
from tests.support.notation import die, row

# Every field is away from its default somewhere, so that every stored name is pinned.
POSITION = Position(
    Rules(format="other", wins_needed=(2, 3)),
    seats=(
        Seat(
            Button("Ann", "f(1,X)", special="giant"),
            team=0,
            recipe=parse_recipe("f(1,X)"),
            lineup=row("f(1,X=7):0"),
            secret=row("f(1,X=9):0"),
            dice=(Die((1, 7), 2, "f", ("", "X"), dizzy=True),),
            captured=row("(4/20=4):3"),
        ),
        Seat(Button("Bob", "(4/20)"), team=None, recipe=parse_recipe("(4/20)")),
    ),
    phase=Phase.ATTACK,
    wins=(1, 0),
    to_act=(1,),
    round=3,
    draws=1,
    initiative=0,
    passes=1,
    ties=1,
    last_scores=(25, -8),
    winner=0,
)
POSITION_JSON = """{
  "rules": {"format": "other", "wins_needed": [2, 3]},
  "seats": [
    {"button": {"name": "Ann", "recipe": "f(1,X)", "special": "giant"},
     "team": 0,
     "recipe": [{"halves": [1, "X"], "skills": "f"}],
     "lineup": [{"sides": [1, 7], "skills": "f", "letters": ["", "X"]}],
     "secret": [{"sides": [1, 9], "skills": "f", "letters": ["", "X"]}],
     "dice": [{"sides": [1, 7], "value": 2, "skills": "f", "letters": ["", "X"], "dizzy": true}],
     "captured": [{"sides": [4], "value": 3, "options": [4, 20]}]},
    {"button": {"name": "Bob", "recipe": "(4/20)"}, "team": null, "recipe": [{"options": [4, 20]}]}
  ],
  "phase": "attack", "wins": [1, 0], "to_act": [1], "round": 3, "draws": 1, "initiative": 0,
  "passes": 1, "ties": 1, "last_scores": [25, -8], "winner": 0
}"""

ACTIONS = {
    '{"type": "Choose", "swing": {"X": 7}, "options": [4]}': Choose({"X": 7}, (4,)),
    '{"type": "Focus", "values": {"0": 2}}': Focus({0: 2}),
    '{"type": "Decline"}': Decline(),
    '{"type": "Attack", "attackers": [0, 2], "targets": [1], "kind": "Skill"}': (
        Attack((0, 2), (1,), "Skill")
    ),
    '{"type": "Pass"}': Pass(),
    '{"type": "Surrender"}': Surrender(),
}

EVENTS = (
    events.SizesChosen(1),
    events.RoundBegan(1, (row("(6):5"), row("(4):2"))),
    events.InitiativeWon(1, tossed=True),
    events.InitiativeTied(),
    events.TurnedDown(0, die("(6):5"), 1, "Focus"),
    events.Declined(1),
    events.Attacked(0, 1, "Power", row("(6):5"), row("(4):2")),
    events.Rerolled(0, die("(6):5"), die("(6):1")),
    events.Passed(1),
    events.Surrendered(1),
    events.RoundEnded(1, (0,), (14, 0)),
    events.GameEnded((0,), (3, 1), team=0),
)
EVENTS_JSON = """[
  {"type": "SizesChosen", "seat": 1},
  {"type": "RoundBegan", "round": 1,
   "rows": [[{"sides": [6], "value": 5}], [{"sides": [4], "value": 2}]]},
  {"type": "InitiativeWon", "seat": 1, "tossed": true},
  {"type": "InitiativeTied"},
  {"type": "TurnedDown", "seat": 0, "die": {"sides": [6], "value": 5}, "value": 1,
   "skill": "Focus"},
  {"type": "Declined", "seat": 1},
  {"type": "Attacked", "seat": 0, "defender": 1, "kind": "Power",
   "attackers": [{"sides": [6], "value": 5}], "targets": [{"sides": [4], "value": 2}]},
  {"type": "Rerolled", "seat": 0,
   "before": {"sides": [6], "value": 5}, "after": {"sides": [6], "value": 1}},
  {"type": "Passed", "seat": 1},
  {"type": "Surrendered", "seat": 1},
  {"type": "RoundEnded", "round": 1, "winners": [0], "scores": [14, 0]},
  {"type": "GameEnded", "winners": [0], "wins": [3, 1], "team": 0}
]"""

DRAWS = (Draw(Why.OPENING, 20, 17), Draw(Why.REROLL, 6, 4), Draw(Why.TOSS, 2, 0))
DRAWS_JSON = '[["opening", 20, 17], ["reroll", 6, 4], ["toss", 2, 0]]'


def stored(text):
    return {"format": 1, "data": json.loads(text)}


@pytest.mark.parametrize(
    ("value", "text", "load"),
    [
        pytest.param(POSITION, POSITION_JSON, storage.load_position, id="position"),
        pytest.param(EVENTS, EVENTS_JSON, storage.load_events, id="events"),
        pytest.param(DRAWS, DRAWS_JSON, storage.load_draws, id="draws"),
        *(
            pytest.param(action, text, storage.load_action, id=type(action).__name__)
            for text, action in ACTIONS.items()
        ),
    ],
)
def test_format_1_is_written_and_read_exactly_so(value, text, load):
    assert json.loads(json.dumps(storage.dump(value))) == stored(text)
    assert load(stored(text)) == value


def test_every_kind_of_action_and_event_is_pinned_above():
    assert set(map(type, ACTIONS.values())) == set(get_args(Action))
    assert set(map(type, EVENTS)) == set(get_args(events.Event))


def test_fields_that_were_left_out_keep_their_meaning():
    assert storage.load_rules(stored("{}")) == Rules("duel", (3, 3))
    text = '{"rules": {}, "seats": [], "phase": "choose", "wins": [0, 0]}'
    position = storage.load_position(stored(text))
    assert (position.round, position.draws, position.passes, position.ties) == (1, 0, 0, 0)
    assert (position.initiative, position.last_scores, position.winner) == (None, None, None)


def test_a_later_format_is_refused_by_number():
    with pytest.raises(ValueError, match=r"stored in format 2, .* reads format 1"):
        storage.load_rules({"format": 2, "data": {}})
