"""Seeded random dice, tables and whole games, over every format, skill, special and house rule."""

import random
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import (
    Action,
    Button,
    Phase,
    Position,
    RecipeError,
    Resign,
    Rules,
    Surrender,
    apply,
    legal_actions,
    order,
    parse_recipe,
    start,
    wildcard,
)
from buttonmen.events import Event
from buttonmen.formats import FORMATS
from buttonmen.formats.duel import MAX_DUEL_ROUNDS
from buttonmen.icons import PLAYED
from buttonmen.randomness import Draw, SealedChance
from buttonmen.recipes import parse_die
from buttonmen.specials import SPECIALS
from tests.support.icons import with_icons
from tests.support.notation import PLAYERS, Game, show, table

CODES = list(order.SKILLS)
ATTACKING_SPECIALS = [key for key, special in SPECIALS.items() if special.skill_attack]
FORMS = ["0", "1", "2", "4", "6", "9", "20", "V", "T", "2/8", "5/12", "2,3", "T,T", "1,V", "C"]
FORMS += ["13", "1,T,2"]
ASKING_SPECIALS = ["cheese-weasel", "craps", "crypto", "fightball", "nightmare", "portia"]
FIRST_ASKING_SEED = {"duel": len(CODES) + len(ATTACKING_SPECIALS)}
ICON_SEEDS = range(500, 1000)
MAX_MOVES = MAX_DUEL_ROUNDS * 50


class Step(NamedTuple):
    before: Position | None  # None for the start of the game, which has no seat either
    seat: int | None
    action: Action | list[list[Button]]  # at the start, who entered
    draws: tuple[Draw, ...]
    after: Position
    events: tuple[Event, ...]


def some_moves(position, seat):
    """Return up to 200 of the seat's legal moves, since a position can have millions."""
    return list(islice(legal_actions(position, seat), 200))


@cache
def random_game(seed, form="duel"):
    """Return the steps of a random game. It uses only a few skills, so that they often meet."""
    rng = random.Random(f"{seed} {form}")
    codes = rng.sample(CODES, 6)
    # Each skill has a full-length game, with no specials, in which many dice have it.
    if is_focused := form == "duel" and seed < len(CODES):
        codes = [CODES[seed]] * 4 + codes[:2]
    seats, each = rng.choice(FORMATS[form].seatings), rng.choice(FORMATS[form].collections[:3])
    entrants = [
        [_button(rng, f"{name} {n}", codes, is_focused) for n in range(each)]
        for name in PLAYERS[:seats]
    ]
    # Each special that brings an attack has a game too, since only plainer dice often meet it.
    if form == "duel" and 0 <= (at := seed - len(CODES)) < len(ATTACKING_SPECIALS):
        recipe = "(2) (4) (6) (10) (Y)"
        entrants = [[Button(name, recipe, ATTACKING_SPECIALS[at])] for name in PLAYERS[:seats]]
    # So has each that asks a question, in every format, with more dice than Select lets play.
    if (at := seed - FIRST_ASKING_SEED.get(form, 0)) in range(len(ASKING_SPECIALS)):
        recipe = "t(2) (6,6) (6,6) (T) (10) U(Y) U(4/8) S(12)"
        entrants = [
            [Button(button.name, recipe, ASKING_SPECIALS[at]) for button in collection]
            for collection in entrants
        ]
    if seed in ICON_SEEDS:
        entrants = [
            [_with_icon(button, seed + 4 * seat + at) for at, button in enumerate(collection)]
            for seat, collection in enumerate(entrants)
        ]
    rules = Rules(
        form,
        wins_needed=(3, 3) if is_focused else (rng.randint(1, 3), rng.randint(1, 3)),
        rounds=rng.randint(1, 3),
        knockouts=rng.choice([0, rng.randrange(2 * each)]),
        regain=rng.random() < 0.5,
        punk=rng.random() < 0.5,
        casual=rng.random() < 0.3,
        first_move_rush=rng.random() < 0.3,
        icons=seed in ICON_SEEDS,
    )
    restlessness = 0 if is_focused else rng.choice([0, 0, 0.02, 0.1])
    chance = SealedChance(str(seed), 0)
    outcome = start(entrants, chance, rules)
    steps = [Step(None, None, entrants, tuple(chance.draws), *outcome)]
    while (position := steps[-1].after).to_act and len(steps) < MAX_MOVES:
        seat, action = (
            _resignation(rng, position) if rng.random() < restlessness else _move(rng, position)
        )
        chance = SealedChance(str(seed), len(steps))
        outcome = apply(position, seat, action, chance)
        steps.append(Step(position, seat, action, tuple(chance.draws), *outcome))
    return steps


def _with_icon(button, number):
    """Return the button with an icon, some small dice that often add up, and Reserve dice."""
    recipe = f"{button.recipe} (2) (4) r(6) r(V) r(10)".replace("+", "")
    return replace(button, recipe=recipe, icon=PLAYED[number % len(PLAYED)].key, icon_uses=2)


def _move(rng, position):
    seat = rng.choice(position.to_act)
    has_round = position.rules.format != "chaos" and position.seats[seat].team is not None
    if has_round and position.phase is Phase.ATTACK and rng.random() < 0.02:
        return seat, Surrender()
    by_kind = defaultdict(list)  # so that a rare kind of move is not lost among the common ones
    for move in some_moves(position, seat):
        by_kind[getattr(move, "kind", type(move))].append(move)
    return seat, rng.choice(rng.choice(list(by_kind.values())))


def _resignation(rng, position):
    """Return a seat and its resignation, in or out of turn.

    A referee is the likeliest to resign, since that game goes on.
    """
    present = [number for number, seat in enumerate(position.seats) if not seat.left]
    weights = [9 if position.seats[number].team is None else 1 for number in present]
    return rng.choices(present, weights)[0], Resign(timed_out=rng.random() < 0.5)


def random_table(seed):
    """Return a position with few dice and low values, so many attacks. Half have Fire dice."""
    rng = random.Random(seed)
    codes = rng.sample([code for code in CODES if code not in "+rF"], 4) + ["F"] * (seed % 2)
    rows = (
        show(_rolled(rng, _die(rng, codes)) for _ in range(rng.randint(1, most))) for most in (4, 3)
    )
    return table(*rows, specials=(_special(rng), _special(rng))).position


def random_icon_table(seed):
    """Return such a position, in which the mover has an icon that brings an attack."""
    return with_icons(Game(random_table(seed)), ("combat", "control")[seed // 2 % 2]).position


def _special(rng):
    return rng.choice(list(SPECIALS)) if rng.random() < 0.25 else ""


def _button(rng, name, codes, is_focused):
    while True:
        recipe = show(
            _die(rng, codes, plasma=True) for _ in range(rng.randint(4 if is_focused else 1, 5))
        )
        with suppress(RecipeError):
            parse_recipe(recipe)
            return Button(name, recipe, "" if is_focused else _special(rng))


def _die(rng, codes, plasma=False):
    while True:
        skills = "".join(dict.fromkeys(rng.sample(codes, rng.randint(0, 3))))
        if plasma and rng.random() < 0.1:
            skills += f"{{{','.join(rng.sample(codes, 2))}}}"
        with suppress(RecipeError):
            return parse_die(f"{skills}({rng.choice(FORMS)})")


def _rolled(rng, recipe):
    die = recipe.sized(rng.choice(recipe.sizes or [0]))
    faces = wildcard.FACES if die.wild else range(die.minimum, die.size + 1)
    return replace(die, value=die.size if "`" in die.skills else rng.choice(faces[:6]))
