"""Rulings in a few lines of recipe notation.

    game = table("(6):3 p(X=7):5", "(10):8 (4):2")
    game.play(skill(0, 1, on=0), rolls=[6, 1])
    assert game.rows == ("(6):6 p(X=7):1", "(4):2")

Ann has seat 0 and Bob seat 1. Every roll is scripted, and one too few or too many fails the test.
"""

import re

import pytest
from msgspec.structs import replace

import buttonmen
from buttonmen import Attack, Button, IllegalMove, Phase, Position, Rules, Tape
from buttonmen.position import Seat
from buttonmen.recipes import parse_die

ANN, BOB = 0, 1
NAMES = ("Ann", "Bob")

_CHOSEN_SIZE = re.compile(r"=(\d+)")


def die(word):
    """The inverse of `str(die)`."""
    shape, value = word.rsplit(":", 1)
    sides = tuple(int(re.search(r"\d+(?!.*=)", half)[0]) for half in shape.split(","))
    return replace(_recipe_of(word).sized(), sides=sides, value=int(value))


def row(text):
    return tuple(map(die, text.split()))


def show(dice):
    return " ".join(map(str, dice))


def attack(*attackers, on, kind=None):
    """`on` is the place of the target, or a tuple of places."""
    return Attack(attackers, on if isinstance(on, tuple) else (on,), kind)


def power(*attackers, on):
    return attack(*attackers, on=on, kind="Power")


def skill(*attackers, on):
    return attack(*attackers, on=on, kind="Skill")


def table(ann, bob, wins_needed=(3, 3), **fields):
    """A round under way, with Ann to attack. `fields` sets anything else in the position."""
    seats = (_seat(ANN, ann), _seat(BOB, bob))
    rules = Rules(wins_needed=wins_needed)
    position = Position(rules, seats, Phase.ATTACK, wins=(0, 0), to_act=(ANN,), initiative=ANN)
    return Game(replace(position, **fields))


def new_game(ann, bob, rolls=(), wins_needed=(3, 3)):
    """A game between two recipes. An opening roll takes Ann's dice in order, then Bob's."""
    buttons = [Button(NAMES[ANN], ann), Button(NAMES[BOB], bob)]
    tape = Tape(rolls)
    outcome = buttonmen.start(buttons, tape, Rules(wins_needed=wins_needed))
    _check_spent(tape)
    return Game(*outcome)


class Game:
    """A position that moves on as it is played. `seat` may be left out if only one is to act."""

    def __init__(self, position, events=()):
        self.position = position
        self.events = events  # of the latest move

    def play(self, action, rolls=(), seat=None):
        tape = Tape(rolls)
        self.position, self.events = buttonmen.apply(self.position, self._seat(seat), action, tape)
        _check_spent(tape)
        return self

    def refusal(self, action, seat=None):
        """What the player is told. The empty tape shows that nothing was rolled first."""
        with pytest.raises(IllegalMove) as refused:
            buttonmen.apply(self.position, self._seat(seat), action, Tape())
        return str(refused.value)

    def moves(self, seat=None):
        return list(buttonmen.legal_actions(self.position, self._seat(seat)))

    @property
    def waiting(self):
        """The phase, then each seat that is to act."""
        return (self.position.phase, *self.position.to_act)

    @property
    def rows(self):
        return tuple(show(seat.dice) for seat in self.position.seats)

    @property
    def captured(self):
        return tuple(show(seat.captured) for seat in self.position.seats)

    @property
    def scores(self):
        """In points, as players count them."""
        return tuple(buttonmen.score(seat) / 2 for seat in self.position.seats)

    @property
    def log(self):
        """The latest move in sentences."""
        return [buttonmen.narrate(event, NAMES) for event in self.events]

    def _seat(self, seat):
        if seat is None:
            (seat,) = self.position.to_act
        return seat


def _recipe_of(word):
    return parse_die(_CHOSEN_SIZE.sub("", word.rsplit(":", 1)[0]))


def _seat(number, text):
    recipe = tuple(map(_recipe_of, text.split()))
    dice = row(text)
    lineup = tuple(replace(each, value=0) for each in dice)
    return Seat(Button(NAMES[number], show(recipe)), number, recipe, lineup, dice=dice)


def _check_spent(tape):
    if tape.unused:
        pytest.fail(f"These rolls were never used: {tape.unused}")
