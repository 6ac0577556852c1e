#!/usr/bin/env python3
"""Lets the conformance checker play through the rules core: one JSON request and reply a line."""

import json
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
sys.path.insert(0, str(ROOT))

try:
    import buttonmen as bm
except ModuleNotFoundError:
    if Path(sys.prefix) == VENV or not VENV.exists():
        raise
    os.execv(VENV / "bin/python", [VENV / "bin/python", __file__])  # where our dependencies are

from buttonmen.catalogue import SPECIAL_BY_NAME  # noqa: E402
from buttonmen.die_properties import skills_of  # noqa: E402
from buttonmen.phases.turns import attack_finder_for  # noqa: E402
from buttonmen.randomness import DrawReason  # noqa: E402


class Luck:
    """Queues of rolls by die size. The last of a queue repeats, and a size with none rolls 1."""

    def __init__(self, luck):
        self.luck = luck

    def pick(self, options, why):
        if why is DrawReason.SIZE:
            return options[int(self.luck["pick"] * len(options))]
        queue = self.luck["opening" if why is DrawReason.OPENING else "rolls"].get(
            str(len(options)), [1]
        )
        return queue.pop(0) if len(queue) > 1 else queue[0]


def by_place(values):
    return {int(place): value for place, value in values.items()}


def read_button(name, recipe, special):
    return bm.Button(name, recipe, SPECIAL_BY_NAME.get(name, "") if special else "")


def read_move(move):
    match move["type"]:
        case "auxiliary":
            return bm.Auxiliary(move["accept"])
        case "reserve":
            return bm.Reserve(move["die"])
        case "chance":
            return bm.TakeChance(move["die"])
        case "choose":
            return bm.Choose(move["swing"], tuple(move["options"]))
        case "focus":
            return bm.Focus(by_place(move["values"]))
        case "attack":
            dice = tuple(move["attackers"]), tuple(move["targets"])
            fire, turbo = by_place(move.get("fire", {})), by_place(move.get("turbo", {}))
            return bm.Attack(*dice, move["attack"], fire, turbo)
        case "decline":
            return bm.Decline()
        case "pass":
            return bm.Pass()
        case "surrender":
            return bm.Surrender()
    raise ValueError(f"No such move: {move}")


def show_die(die):
    names = sorted(skill.name.title().replace(" ", "") for skill in skills_of(die))
    return {"skills": names, "sides": die.sides, "value": die.value, "dizzy": die.dizzy}


def show_captured(die):
    names = [name for name in show_die(die)["skills"] if name in ("Null", "Poison", "Value")]
    return {"skills": names, "sides": die.sides, "value": die.value if "Value" in names else None}


def show(position):
    shown = {
        "phase": position.phase,
        "to_act": position.to_act,
        "round": position.round,
        "wins": position.wins,
        "draws": position.draws,
        "last_scores": position.last_scores and [halves / 2 for halves in position.last_scores],
        "scores": [bm.score(seat) / 2 for seat in position.seats],
        "dice": [list(map(show_die, seat.dice)) for seat in position.seats],
        "captured": [list(map(show_captured, seat.captured)) for seat in position.seats],
    }
    if position.phase is bm.Phase.ATTACK:
        bout = attack_finder_for(position, position.to_act[0])
        shown["attacks"] = [[each.kind, each.attackers, each.targets] for each in bout.attacks()]
        shown["can_pass"] = not bout.must_attack()
    return shown


def advance(position, request):
    luck = Luck(request["luck"])
    if start := request.get("start"):
        buttons = [read_button(**each) for each in start["buttons"]]
        return bm.start(buttons, luck, bm.Rules(wins_needed=(start["wins_needed"],) * 2)).position
    return bm.apply(position, request["seat"], read_move(request["move"]), luck).position


def main():
    position = None
    for line in sys.stdin:
        try:
            position, ok = advance(position, json.loads(line)), True
        except bm.IllegalMove:
            ok = False
        print(json.dumps({"ok": ok, "position": show(position)}), flush=True)


if __name__ == "__main__":
    main()
