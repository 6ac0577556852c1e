"""Measures the time and memory of each rules query in the slowest positions known.

python -m benchmarks.hard_positions              measure those in hard_positions.toml
python -m benchmarks.hard_positions --hunt 60    look for worse ones, for so many seconds
"""

import argparse
import sys
import tomllib
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from msgspec.structs import replace

from buttonmen import (
    Action,
    Attack,
    Button,
    Die,
    Focus,
    IllegalMove,
    Pass,
    Phase,
    Position,
    RandomChance,
    Rules,
    apply,
    order,
)
from buttonmen.dice import Row
from buttonmen.phases.initiative import contest_of
from buttonmen.phases.turns import attack_finder_for
from buttonmen.position import Seat
from tests.support.notation import row

MAX_MS = 50
MAX_MB = 50
MAX_DICE = 33
POSITIONS = Path(__file__).with_suffix(".toml")

Question = Callable[[], object]


def questions(own: Row, theirs: Row) -> dict[str, Question]:
    """Return the rules queries to time for these dice, by name."""
    seats = tuple(Seat(Button("", ""), n, (), dice=dice) for n, dice in enumerate((own, theirs)))
    turn = Position(Rules(), seats, Phase.ATTACK, wins=(0, 0), to_act=(0,))
    opening = replace(turn, phase=Phase.INITIATIVE)
    lowest = Focus({place: die.minimum for place, die in enumerate(own)})
    asked: dict[str, Question] = {
        "must attack": lambda: attack_finder_for(turn, 0).must_attack(),
        "kinds": lambda: attack_finder_for(turn, 0).kinds(),
        "first reaction": lambda: [any(r.moves(contest_of(opening, 0))) for r in order.REACTIONS],
        "pass": partial(attempt, turn, Pass()),
        "focus": partial(attempt, opening, lowest),
    }
    ours, foes = tuple(range(len(own))), tuple(range(len(theirs)))
    attacks = {
        "one on one": Attack((0,), (0,)),
        "one on all": Attack((0,), foes),
        "half on one": Attack(ours[::2], (0,)),
        "all on one": Attack(ours, (0,), "Skill"),
        "pairs": Attack(ours[: len(foes)], foes[: len(ours)]),
    }
    for kind in order.ATTACKS:
        if first := next(attack_finder_for(turn, 0).attacks([kind]), None):
            attacks[f"{kind}, named"] = first
            attacks[f"{kind}, not named"] = replace(first, kind=None)
    return asked | {name: partial(attempt, turn, attack) for name, attack in attacks.items()}


def attempt(position: Position, action: Action) -> None:
    with suppress(IllegalMove):
        apply(position, 0, action, RandomChance(0))


def clear_caches() -> None:
    """Empty the core's caches, so that each position is met as if for the first time."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("buttonmen.", "games.templatetags.")):
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()


def milliseconds(question: Question) -> float:
    clear_caches()
    began = process_time()
    question()
    return (process_time() - began) * 1000


def megabytes(question: Question) -> float:
    clear_caches()
    tracemalloc.start()
    question()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def slowest(own: Row, theirs: Row, runs: int) -> tuple[float, str]:
    return max(
        (median(milliseconds(question) for _ in range(runs)), name)
        for name, question in questions(own, theirs).items()
    )


def known_positions() -> dict[str, tuple[Row, Row]]:
    """Return the positions in hard_positions.toml. There `22*(1):1` means 22 of that die."""

    def dice(text: str) -> Row:
        words = (word.rpartition("*") for word in text.split())
        return tuple(die for count, _, word in words for die in row(word) * int(count or 1))

    positions = tomllib.loads(POSITIONS.read_text(encoding="utf-8"))
    return {name: (dice(each["own"]), dice(each["theirs"])) for name, each in positions.items()}


def measure() -> bool:
    within = True
    for name, (own, theirs) in known_positions().items():
        time, question = slowest(own, theirs, runs=5)
        memory = max(map(megabytes, questions(own, theirs).values()))
        print(f"{time:6.1f} ms {memory:5.1f} MB  {name} ({question})")
        within &= time < MAX_MS and memory < MAX_MB
    return within


def altered(die: Die, random: Random) -> Die:
    change = random.randrange(4)
    if change == 0:
        code = random.choice("FFkkg`EfzBt#dbm%?&H")
        die = die.losing(code) if code in die.skills else die.gaining(code)
    elif change == 1:
        size = random.choice([die.value + random.randrange(4), random.randint(1, 198)])
        size = min(size, 198)
        sides = (size,) if size < 100 else (size // 2, size - size // 2)
        die = Die(sides, die.value, die.skills)
    else:
        step = random.randint(-2, 2) if change == 2 else random.randint(-99, 99)
        die = replace(die, value=die.value + step)
    value = die.size if "`" in die.skills else max(die.minimum, min(die.value, die.size))
    return replace(die, value=20 if die.wild and value > 13 else value)


def neighbour(dice: Row, random: Random) -> Row:
    """Return the row with a few dice changed alike, changed separately, dropped or doubled."""
    start = random.randrange(len(dice))
    stop = start + random.choice([1, 1, 4, 16, MAX_DICE])
    picked = dice[start:stop]
    options = [
        (altered(picked[0], random),) * len(picked),
        tuple(altered(die, random) for die in picked),
        picked[:1],
        picked * 2,
    ]
    return (dice[:start] + random.choice(options) + dice[stop:])[:MAX_DICE]


def hunt(seconds: float, seed: int) -> None:
    """Hill-climb from each known position to slower ones, even if no game could reach them."""
    random, starts = Random(seed), known_positions()
    for name, (own, theirs) in starts.items():
        worst, until = slowest(own, theirs, runs=1), process_time() + seconds / len(starts)
        while process_time() < until:
            near = (neighbour(own, random), theirs)
            if random.random() < 0.3:
                near = (own, neighbour(theirs, random))
            if (cost := slowest(*near, runs=1)) > worst:
                worst, (own, theirs) = cost, near
        print(f"# {worst[0]:.1f} ms ({worst[1]}), from: {name}")
        print(f'own = "{format_dice(own)}"\ntheirs = "{format_dice(theirs)}"', flush=True)


def format_dice(dice: Row) -> str:
    runs = ((len(list(run)), die) for die, run in groupby(dice))
    return " ".join(f"{count}*{die}" if count > 1 else str(die) for count, die in runs)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--hunt", type=float, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.hunt:
        hunt(options.hunt, options.seed)
        return 0
    return not measure()


if __name__ == "__main__":
    sys.exit(main())
