"""Our replies, compared with replies recorded from Buttonweavers."""

import json
import random
from collections import defaultdict

import pytest
from msgspec.structs import replace

from api.responder import placeholder_buttons
from api.responder.game_data import dice
from buttonmen.catalogue import original_sets
from buttonmen.recipes import parse_die
from tests.api.responder.bot import Bot
from tests.api.responder.client import Caller, start
from tests.support.games import button
from tests.support.selection import SHARED

SAMPLES = SHARED / "buttonweavers-api-samples.jsonl"
MAPS = (
    *("gameSkillsInfo", "interacts", "dieSkills", "dieTypes", "loadDieSkillsData"),
    *("swingRequestArray", "optRequestArray", "turboSizeArray"),
    *("prevSwingValueArray", "prevOptValueArray"),
)

pytestmark = pytest.mark.shared


@pytest.fixture(scope="module")
def samples():
    exchanges = map(json.loads, SAMPLES.read_text().splitlines())
    return [(each["request"], each["reply"]["data"]) for each in exchanges if each["reply"]["data"]]


def note_shapes(value, path, shapes):
    """For each path into a reply, the kinds of thing found there. A record's kind is its keys."""
    if path[-1] in MAPS and isinstance(value, dict | list):
        assert value != {}
        for each in value.values() if isinstance(value, dict) else value:
            note_shapes(each, (*path, "*"), shapes)
    elif isinstance(value, dict):
        shapes[path].add(frozenset(value) - {"subdieArray", "wildcardPropsArray"})
        for key, each in value.items():
            note_shapes(each, (*path, key), shapes)
    elif isinstance(value, list):
        shapes[path].add(list)
        for each in value:
            note_shapes(each, (*path, "*"), shapes)
    elif value is not None:
        shapes[path].add(type(value))


def test_replies_have_the_recorded_shapes(samples, make_player, monkeypatch):
    recorded, ours, call = defaultdict(set), defaultdict(set), Caller.call

    def noting(caller, name, **arguments):
        reply = call(caller, name, **arguments)
        note_shapes(reply["data"], (name,), ours)
        return reply

    monkeypatch.setattr(Caller, "call", noting)
    alice, bruno, carol = (Caller(make_player(n).username) for n in ("alice", "bruno", "carol"))
    recipes = [button(each).name for each in ["F(6) c(4,4) (C) r(X) +b(4)", "f(4/8)! F(8) (Y)"]]
    Bot(random.Random(1)).play([alice, bruno], game := start(alice, bruno, recipes, wins=2))
    for caller in (alice, carol):
        for each in [game, caller.challenge(""), caller.challenge("bruno"), start(caller, bruno)]:
            caller.load(each)
    for request, data in samples:
        arguments = dict(request)
        name = arguments.pop("type")
        note_shapes(data, (name,), recorded)
        if name.startswith(("load", "count", "search")) and name != "loadGameData":
            alice.ok(name, **arguments)

    assert len(ours.keys() & recorded.keys()) > 300
    odd = {path: ours[path] - kinds for path, kinds in recorded.items() if ours[path] - kinds}
    assert odd == {}


def test_every_recorded_die_is_described_in_the_same_words(samples):
    games = (data for request, data in samples if request["type"] == "loadGameData")
    seats = (seat for game in games for seat in game["playerDataArray"])
    for theirs in (die for seat in seats for die in seat["activeDieArray"]):
        sides = theirs["sides"] and tuple(h["sides"] for h in theirs.get("subdieArray", [theirs]))
        recipe = parse_die(theirs["recipe"])
        ours = dice.unrolled(recipe, sides)
        if theirs["value"] is not None:
            ours = dice.rolled(replace(recipe.sized(), sides=sides, value=theirs["value"]))
        fields = ["value", "sides", "skills", "recipe", "description"]
        assert set(ours) == set(theirs)
        assert [ours[field] for field in fields] == [theirs[field] for field in fields]


def test_our_buttons_are_listed_as_theirs_are(anns):
    recorded = json.loads((SHARED / "buttons/loadButtonData.json").read_text())["data"]
    theirs = {each["buttonName"]: each for each in recorded}
    fields = ["buttonSet", "recipe", "dieSkills", "dieTypes", "hasUnimplementedSkill"]
    only_here = {placeholder_buttons.SET_NAME, *(each.name for each in original_sets())}
    for ours in anns.ok("loadButtonData"):
        if ours["buttonSet"] in only_here:
            continue
        assert [ours[key] for key in fields] == [theirs[ours["buttonName"]][key] for key in fields]
