"""Answers the solved positions of ../shared/solved with the hard level's attack."""

import json
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from buttonmen import Button, Die, Phase, Position, Rules
from buttonmen.computer import PLAYERS
from buttonmen.position import Seat


def position_of(question):
    seats = tuple(
        Seat(
            Button("", ""),
            team,
            dice=tuple(Die((sides,), value) for sides, value in dice),
            captured=(Die((captured,)),),
        )
        for team, (dice, captured) in enumerate(
            zip(question["dice"], question["captured"], strict=True)
        )
    )
    return Position(Rules(), seats, Phase.ATTACK, wins=(0, 0), to_act=(0,), initiative=0)


if __name__ == "__main__":
    for line in sys.stdin:
        attack = PLAYERS["hard"](position_of(json.loads(line)), 0, Random(0))
        print(json.dumps({"attackers": attack.attackers, "target": attack.targets[0]}), flush=True)
