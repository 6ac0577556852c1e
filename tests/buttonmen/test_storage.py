"""Format 1, written out. If one of these fails, games already stored would no longer load."""

import json
from typing import get_args

import pytest

from buttonmen import (
    Action,
    Answer,
    Attack,
    Auxiliary,
    BringIn,
    Button,
    Choose,
    Decline,
    Focus,
    Pass,
    Phase,
    Position,
    Regain,
    Reroll,
    Reserve,
    Resign,
    Rules,
    SendIn,
    Surrender,
    TagIn,
    TakeChance,
    Teleport,
    events,
    parse_recipe,
    storage,
)
from buttonmen.dice import Die
from buttonmen.position import Seat
from buttonmen.randomness import Draw, DrawReason
from tests.support.notation import die, row

# Every field is away from its default somewhere, so that every stored name is pinned.
POSITION = Position(
    Rules(
        format="other",
        wins_needed=(2, 3),
        rounds=5,
        knockouts=2,
        regain=True,
        punk=True,
        casual=True,
        first_move_rush=True,
        icons=True,
    ),
    seats=(
        Seat(
            Button("Ann", "f(1,X)", special="giant", icon="jurai", icon_uses=3),
            team=0,
            recipe=parse_recipe("f(1,X)"),
            lineup=row("f(1,X=7):0"),
            secret=row("f(1,X=9):0"),
            dice=(Die((1, 7), 2, "f", ("", "X"), dizzy=True, swapped=True),),
            captured=row("(4/20=4):3"),
            spent=row("~[4](C):13"),
            lost=row("(6):2"),
            bench=(Button("Avis", "(4)"),),
            pick=0,
            left=True,
            drawn=(1, 13),
            icon_used=1,
            icon_answered=True,
            guarded=(0,),
            brought_in=parse_recipe("(6)"),
        ),
        Seat(None, team=None, recipe=parse_recipe("(4/20) ~[4]{p,s}(C)")),
    ),
    phase=Phase.ATTACK,
    wins=(1, 0),
    to_act=(1,),
    round=3,
    draws=1,
    losers=(1,),
    initiative=0,
    ring=(1, 0),
    turns=7,
    passes=1,
    ties=1,
    last_scores=(25, -8),
    winner=0,
)
POSITION_JSON = """{
  "rules": {"format": "other", "wins_needed": [2, 3], "rounds": 5, "knockouts": 2,
            "regain": true, "punk": true, "casual": true, "first_move_rush": true, "icons": true},
  "seats": [
    {"button": {"name": "Ann", "recipe": "f(1,X)", "special": "giant", "icon": "jurai",
                "icon_uses": 3},
     "team": 0,
     "recipe": [{"halves": [1, "X"], "skills": "f"}],
     "lineup": [{"sides": [1, 7], "skills": "f", "letters": ["", "X"]}],
     "secret": [{"sides": [1, 9], "skills": "f", "letters": ["", "X"]}],
     "dice": [{"sides": [1, 7], "value": 2, "skills": "f", "letters": ["", "X"],
               "dizzy": true, "swapped": true}],
     "captured": [{"sides": [4], "value": 3, "options": [4, 20]}],
     "spent": [{"sides": [20], "value": 13, "skills": "~", "wild": true, "worth": 4}],
     "lost": [{"sides": [6], "value": 2}],
     "bench": [{"name": "Avis", "recipe": "(4)"}],
     "pick": 0, "left": true, "drawn": [1, 13],
     "icon_used": 1, "icon_answered": true, "guarded": [0], "brought_in": [{"halves": [6]}]},
    {"button": null, "team": null,
     "recipe": [{"options": [4, 20]},
                {"halves": [20], "skills": "~", "wild": true, "worth": 4, "plasma": ["p", "s"]}]}
  ],
  "phase": "attack", "wins": [1, 0], "to_act": [1], "round": 3, "draws": 1, "initiative": 0,
  "ring": [1, 0], "turns": 7,
  "losers": [1], "passes": 1, "ties": 1, "last_scores": [25, -8], "winner": 0
}"""

ACTIONS = {
    '{"type": "Auxiliary", "accept": false}': Auxiliary(False),
    '{"type": "Reserve", "die": 0}': Reserve(0),
    '{"type": "Choose", "swing": {"X": 7}, "options": [4], "plasma": ["hs"]}': (
        Choose({"X": 7}, (4,), ("hs",))
    ),
    '{"type": "TakeChance", "die": 1}': TakeChance(1),
    '{"type": "Teleport", "die": 1, "target": 2}': Teleport(1, 2),
    '{"type": "Attack", "attackers": [0], "targets": [1], "fire": {"2": 1}, "turbo": {"0": 9}}': (
        Attack((0,), (1,), fire={2: 1}, turbo={0: 9})
    ),
    '{"type": "Focus", "values": {"0": 2}}': Focus({0: 2}),
    '{"type": "Decline"}': Decline(),
    '{"type": "Attack", "attackers": [0, 2], "targets": [1], "kind": "Skill"}': (
        Attack((0, 2), (1,), "Skill")
    ),
    '{"type": "Attack", "attackers": [0], "targets": [1], "defender": 3}': (
        Attack((0,), (1,), defender=3)
    ),
    '{"type": "Teleport", "die": 1, "target": 2, "defender": 3}': Teleport(1, 2, 3),
    '{"type": "Answer", "asker": "Select", "picks": [1]}': Answer("Select", (1,)),
    '{"type": "SendIn", "seat": 2}': SendIn(2),
    '{"type": "BringIn", "button": 1}': BringIn(1),
    '{"type": "Regain", "die": 1}': Regain(1),
    '{"type": "Reroll", "die": 1}': Reroll(1),
    '{"type": "TagIn", "attackers": [0, 2], "target": 1, "seat": 3}': TagIn((0, 2), 1, 3),
    '{"type": "Resign", "timed_out": true}': Resign(timed_out=True),
    '{"type": "Pass"}': Pass(),
    '{"type": "Surrender"}': Surrender(),
}

EVENTS = (
    events.RecipeSettled(0, parse_recipe("(6)")),
    events.AuxiliarySettled(None),
    events.ReserveChosen(1, parse_recipe("(6)")[0]),
    events.Answered(1, "Sideboard", parse_recipe("(6) (4)")),
    events.SizesChosen(1),
    events.RoundBegan(1, (row("(6):5"), row("(4):2"))),
    events.InitiativeWon(1, tossed=True, giants=(2,)),
    events.InitiativeTied(),
    events.InitiativeKept(1),
    events.Turned(0, die("(6):5"), 1, "Focus"),
    events.Declined(1),
    events.Attacked(0, 1, "Trip", row("(6):5"), row("(4):2"), sure=False),
    events.Tripped(0, die("(6):5"), die("(4):2"), captured=True),
    events.AttackCancelled(0, 1, row("(6):5"), die("(4):2"), "Jurai"),
    events.Borrowed(0, 1, die("(4):2"), 3),
    events.Dodged(1, row("(4):2"), (0,)),
    events.AttackerCaptured(1, 0, die("(6):5"), 2, "Rebound"),
    events.Stolen(0, 1, die("(4):2"), die("(6):5")),
    events.Teleported(0, 1, die("(6):5"), die("(4):2")),
    events.Changed(0, die("(6):5"), row("(4):5"), "Weak"),
    events.Stayed(0, die("(6):5"), "Konstant"),
    events.ExtraTurn(0, "Jolt"),
    events.Rerolled(0, die("(6):1"), 5, "Ornery"),
    events.Passed(1),
    events.Surrendered(1),
    events.RoundEnded(1, (0,), (14, 0)),
    events.Decided(1),
    events.RingSet((2, 1)),
    events.BroughtIn(1, "Avis"),
    events.Punked(2, 3),
    events.Tagged(2, 0, row("(6):2"), die("(4):2")),
    events.Regained(2, die("(6):5")),
    events.Rested(2),
    events.Reshuffled(1),
    events.RefereeOut(4),
    events.Counted(0, die("(6):5"), 7, ("Armor",)),
    events.SteppedIn(2),
    events.Pinned(1),
    events.KnockedOut(1, "Avis"),
    events.Stalled(400),
    events.Resigned(1, timed_out=True),
    events.OutOfRounds(200),
    events.GameEnded((0,), (3, 1), team=0, forfeit=True),
)
EVENTS_JSON = """[
  {"type": "RecipeSettled", "seat": 0, "recipe": [{"halves": [6]}]},
  {"type": "AuxiliarySettled", "declined_by": null},
  {"type": "ReserveChosen", "seat": 1, "die": {"halves": [6]}},
  {"type": "Answered", "seat": 1, "asker": "Sideboard",
   "dice": [{"halves": [6]}, {"halves": [4]}]},
  {"type": "SizesChosen", "seat": 1},
  {"type": "RoundBegan", "round": 1,
   "rows": [[{"sides": [6], "value": 5}], [{"sides": [4], "value": 2}]]},
  {"type": "InitiativeWon", "seat": 1, "tossed": true, "giants": [2]},
  {"type": "InitiativeTied"},
  {"type": "InitiativeKept", "seat": 1},
  {"type": "Turned", "seat": 0, "die": {"sides": [6], "value": 5}, "value": 1,
   "skill": "Focus"},
  {"type": "Declined", "seat": 1},
  {"type": "Attacked", "seat": 0, "defender": 1, "kind": "Trip", "sure": false,
   "attackers": [{"sides": [6], "value": 5}], "targets": [{"sides": [4], "value": 2}]},
  {"type": "Tripped", "seat": 0, "captured": true,
   "attacker": {"sides": [6], "value": 5}, "target": {"sides": [4], "value": 2}},
  {"type": "AttackCancelled", "seat": 0, "defender": 1, "icon": "Jurai",
   "attackers": [{"sides": [6], "value": 5}], "guarded": {"sides": [4], "value": 2}},
  {"type": "Borrowed", "seat": 0, "defender": 1, "die": {"sides": [4], "value": 2}, "place": 3},
  {"type": "Dodged", "seat": 1, "targets": [{"sides": [4], "value": 2}], "escaped": [0]},
  {"type": "AttackerCaptured", "seat": 1, "owner": 0, "die": {"sides": [6], "value": 5},
   "place": 2, "skill": "Rebound"},
  {"type": "Stolen", "seat": 0, "defender": 1,
   "die": {"sides": [4], "value": 2}, "thief": {"sides": [6], "value": 5}},
  {"type": "Teleported", "seat": 0, "defender": 1,
   "given": {"sides": [6], "value": 5}, "taken": {"sides": [4], "value": 2}},
  {"type": "Changed", "seat": 0, "skill": "Weak",
   "before": {"sides": [6], "value": 5}, "after": [{"sides": [4], "value": 5}]},
  {"type": "Stayed", "seat": 0, "die": {"sides": [6], "value": 5}, "skill": "Konstant"},
  {"type": "ExtraTurn", "seat": 0, "skill": "Jolt"},
  {"type": "Rerolled", "seat": 0, "die": {"sides": [6], "value": 1}, "was": 5, "skill": "Ornery"},
  {"type": "Passed", "seat": 1},
  {"type": "Surrendered", "seat": 1},
  {"type": "RoundEnded", "round": 1, "winners": [0], "scores": [14, 0]},
  {"type": "Decided", "seat": 1},
  {"type": "RingSet", "ring": [2, 1]},
  {"type": "BroughtIn", "seat": 1, "button": "Avis"},
  {"type": "Punked", "seat": 2, "defender": 3},
  {"type": "Tagged", "seat": 2, "other": 0,
   "dice": [{"sides": [6], "value": 2}], "target": {"sides": [4], "value": 2}},
  {"type": "Regained", "seat": 2, "die": {"sides": [6], "value": 5}},
  {"type": "Rested", "seat": 2},
  {"type": "Reshuffled", "seat": 1},
  {"type": "RefereeOut", "seat": 4},
  {"type": "Counted", "seat": 0, "die": {"sides": [6], "value": 5},
   "value": 7, "skills": ["Armor"]},
  {"type": "SteppedIn", "seat": 2},
  {"type": "Pinned", "seat": 1},
  {"type": "KnockedOut", "seat": 1, "button": "Avis"},
  {"type": "Stalled", "turns": 400},
  {"type": "Resigned", "seat": 1, "timed_out": true},
  {"type": "OutOfRounds", "rounds": 200},
  {"type": "GameEnded", "winners": [0], "wins": [3, 1], "team": 0, "forfeit": true}
]"""

DRAWS = (*(Draw(why, 6, 4) for why in DrawReason), Draw(DrawReason.SIZE, 2, 4, (4, 8)))
DRAWS_JSON = """[
  ["opening", 6, 4, 1], ["reroll", 6, 4, 1], ["size", 6, 4, 1], ["skill", 6, 4, 1],
  ["card", 6, 4, 1], ["recipe", 6, 4, 1], ["toss", 6, 4, 1], ["size", 2, 4, [4, 8]]
]"""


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
    assert storage.load_rules(stored("{}")) == Rules("duel", (3, 3), 3, 0, False, False)
    text = '{"rules": {}, "seats": [], "phase": "choose", "wins": [0, 0]}'
    position = storage.load_position(stored(text))
    assert (position.round, position.draws, position.passes, position.ties) == (1, 0, 0, 0)
    assert (position.ring, position.turns) == ((0, 1), 0)
    assert (position.initiative, position.last_scores, position.winner) == (None, None, None)


def test_a_later_format_is_refused_by_number():
    with pytest.raises(ValueError, match=r"stored in format 2, .* reads format 1"):
        storage.load_rules({"format": 2, "data": {}})
