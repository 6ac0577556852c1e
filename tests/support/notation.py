"""A small language for writing rules tests in recipe notation.

    game = table("(6):3 p(X=7):5", "(10):8 (4):2")
    game.play(skill(0, 1, on=0), rolls=[6, 1])
    assert game.rows == ("(6):6 p(X=7):1", "(4):2")

When it is only one attack that matters, name its dice and its kind:

    game = strike("B(9):7", "Berserk", "(4):3 (6):4", rolls=[2])
    assert game.rows == ("(5):2", "")

In the other formats a seat's lost dice follow a bar:

    game = seated("tag-team", "(6):3", "(4):2", "(8):5 | (10):7", "(6):6", turn=CY)
    game.play(Regain(0), rolls=[1])

Ann has seat 0, Bob seat 1, and so on through the alphabet.
Every roll is scripted, and one too few or too many fails the test.
"""

import re

import pytest
from msgspec.structs import replace

import buttonmen
from buttonmen import Attack, Button, IllegalMove, Pass, Phase, Position, Rules, Tape
from buttonmen.formats import FORMATS
from buttonmen.position import Seat
from buttonmen.randomness import TapeExhausted
from buttonmen.recipes import parse_die

ANN, BOB, CY, DEE, EVE, FLO = range(6)
PLAYERS = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
NAMES = PLAYERS[:2]

_CHOSEN_SIZE = re.compile(r"=(\d+)")
_BYSTANDER = "(0):0"


def die(word):
    """Parse a die from the text that `str(die)` gives."""
    form, value = re.search(r"\((.*)\).*:(\d+)", word).groups()
    bare = replace(_recipe_of(word).sized(), value=int(value))
    if bare.wild:
        return bare
    return replace(bare, sides=tuple(int(half.split("=")[-1]) for half in form.split(",")))


def row(text):
    """Parse dice that are separated by spaces."""
    return tuple(map(die, text.split()))


def show(dice):
    return " ".join(map(str, dice))


def attack(*attackers, on, **fields):
    """Return an `Attack`. `on` is the index of the target, or a tuple of indexes."""
    return Attack(attackers, on if isinstance(on, tuple) else (on,), **fields)


def power(*attackers, on, **fields):
    return attack(*attackers, on=on, kind="Power", **fields)


def skill(*attackers, on, **fields):
    return attack(*attackers, on=on, kind="Skill", **fields)


def unordered(moves):
    """Return the moves sorted, for comparing lists of them, since they cannot go in a set."""
    return sorted(moves, key=repr)


def table(ann, bob, wins_needed=(3, 3), specials=("", ""), drawn=(), **fields):
    """Return a duel in mid-round, with Ann to attack and `drawn` gone from her deck.

    `fields` sets anything else in the position.
    """
    seats = (replace(_seat(ANN, ann, specials[ANN]), drawn=drawn), _seat(BOB, bob, specials[BOB]))
    rules = Rules(wins_needed=wins_needed)
    position = Position(rules, seats, Phase.ATTACK, wins=(0, 0), to_act=(ANN,), initiative=ANN)
    return Game(replace(position, **fields))


def new_game(ann, bob, rolls=(), specials=("", ""), **rules):
    """Start a duel between two recipes. An opening roll takes Ann's dice in order, then Bob's."""
    return started("duel", ann, bob, rolls=rolls, specials=dict(enumerate(specials)), **rules)


def started(form, *entrants, rolls=(), specials=None, **rules):
    """Start a game in any format. An entrant is a recipe, or a list of buttons for a collection."""
    buttons = [
        Button(PLAYERS[n], each, (specials or {}).get(n, "")) if isinstance(each, str) else each
        for n, each in enumerate(entrants)
    ]
    tape = Tape(rolls)
    outcome = buttonmen.start(buttons, tape, Rules(form, **rules))
    _check_spent(tape)
    return Game(*outcome)


def seated(form, *rows, turn=ANN, specials=None, benches=None, rules=None, **fields):
    """Return a round under way in any format, with Ann and Bob in the ring and Ann's initiative.

    `specials` and `benches` are by seat. `fields` sets anything else in the position.
    """
    teams, seats = FORMATS[form].teams(len(rows)), []
    for number, text in enumerate(rows):
        held, _, lost = text.partition("|")
        seat = _seat(number, f"{held} {lost}", (specials or {}).get(number, ""))
        bench = tuple((benches or {}).get(number, ()))
        seats.append(replace(seat, team=teams[number], dice=row(held), lost=row(lost), bench=bench))
    wins = (0,) * len(set(teams) - {None})
    position = Position(Rules(form, **rules or {}), tuple(seats), Phase.ATTACK, wins, (turn,))
    return Game(replace(position, **{"initiative": ANN, **fields}))


def strike(attackers, kind, targets, rolls=(), beside="", drawn=(), **fields):
    """Return the game after Ann's `attackers` attack Bob's `targets`. She also holds `beside`."""
    game = _Strike(attackers, targets, beside, drawn=drawn)
    return game.play(replace(game.attack, kind=kind, **fields), rolls)


def next_pick(attackers, kind, targets, rolls=(), **more):
    """Return the options of the next random draw in such a `strike`, once `rolls` are used."""
    with pytest.raises(TapeExhausted) as need:
        strike(attackers, kind, targets, rolls, **more)
    return list(need.value.options)


def kinds(attackers, targets, beside="", **more):
    """Return the kinds of attack that all of `attackers` can make on all of `targets`."""
    return {move.kind for move in ways(attackers, targets, beside, **more)}


def ways(attackers, targets, beside="", **more):
    """Return every legal attack by all of `attackers` on all of `targets`."""
    game = _Strike(attackers, targets, beside, **more)
    attacks = (move for move in game.moves() if isinstance(move, Attack))
    return [move for move in attacks if Attack(move.attackers, move.targets) == game.attack]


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
        """Return the message that refuses an illegal move.

        The empty tape shows nothing was rolled.
        """
        with pytest.raises(IllegalMove) as refused:
            buttonmen.apply(self.position, self._seat(seat), action, Tape())
        return str(refused.value)

    def moves(self, seat=None):
        return list(buttonmen.legal_actions(self.position, self._seat(seat)))

    def passes(self, count, rolls=()):
        """Pass `count` times. `rolls` are for the last pass."""
        for _ in range(count - 1):
            self.play(Pass())
        return self.play(Pass(), rolls)

    @property
    def waiting(self):
        """Return the phase, followed by each seat that is to act."""
        return (self.position.phase, *self.position.to_act)

    @property
    def again(self):
        """Return True if Ann, having attacked, has the next turn too."""
        return self.waiting == (Phase.ATTACK, ANN)

    @property
    def rows(self):
        return tuple(show(seat.dice) for seat in self.position.seats)

    @property
    def captured(self):
        return tuple(show(seat.captured) for seat in self.position.seats)

    @property
    def lost(self):
        return tuple(show(seat.lost) for seat in self.position.seats)

    @property
    def ring(self):
        return set(self.position.ring)

    @property
    def result(self):
        """Return the team that won the game, or None for a draw."""
        assert self.position.phase is Phase.OVER
        return self.position.winner

    @property
    def scores(self):
        """Return each seat's score in points, as players count them."""
        return tuple(buttonmen.score(seat) / 2 for seat in self.position.seats)

    @property
    def log(self):
        """Return the latest move as sentences."""
        names = PLAYERS[: len(self.position.seats)]
        return [buttonmen.narrate(event, names) for event in self.events]

    def _seat(self, seat):
        if seat is None:
            (seat,) = self.position.to_act
        return seat


class _Strike(Game):
    """A game for one attack.

    Each row ends in a hidden, worthless die, so that the round goes on.
    """

    def __init__(self, attackers, targets, beside, **more):
        game = table(f"{attackers} {beside} {_BYSTANDER}", f"{targets} {_BYSTANDER}", **more)
        super().__init__(game.position)
        self.attack = Attack(*(tuple(range(len(row(dice)))) for dice in (attackers, targets)))

    @property
    def rows(self):
        return tuple(text.removesuffix(_BYSTANDER).strip() for text in super().rows)


def _recipe_of(word):
    return parse_die(_CHOSEN_SIZE.sub("", word.rsplit(":", 1)[0]))


def _seat(number, text, special):
    recipe = tuple(map(_recipe_of, text.split()))
    dice = row(text)
    lineup = tuple(replace(each, value=0) for each in dice)
    return Seat(Button(PLAYERS[number], show(recipe), special), number, recipe, lineup, dice=dice)


def _check_spent(tape):
    if tape.unused:
        pytest.fail(f"These rolls were never used: {tape.unused}")
