"""Choices made before the dice are rolled, judged by dealing many openings for each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec.structs import replace

from buttonmen.actions import Action, Auxiliary, BringIn, Choose, Reserve, SendIn
from buttonmen.computer import fights as rules
from buttonmen.computer.faces import UNROLLED, Array, Faces
from buttonmen.computer.greedy import middling
from buttonmen.computer.judgement import trained
from buttonmen.computer.prospects import Sketch, cut_down
from buttonmen.computer.search import Search
from buttonmen.computer.weighing import Appraisal, as_fights, ranked
from buttonmen.dice import SWING_SIZES, Row
from buttonmen.formats import format_of
from buttonmen.game import legal_actions
from buttonmen.phases.sizes import Menu
from buttonmen.position import Button, Phase, Position, Seat
from buttonmen.recipes import parse_recipe
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.reserve import RESERVE
from buttonmen.specials import special_of

DEALS = 10_000  # for one decision
MOST_CHOICES = 6  # of a button's swing, option and Plasma choices; the rest stay in the middle
MOST_SIZES = 18  # that are tried for one of them

_ORDINARY = parse_recipe("(6) (8) (10) (12) (20)")  # stands in for a recipe not yet made


def appraise_plans(position: Position, seat: int, deals: int = DEALS) -> list[Appraisal]:
    """The best first."""
    own, rival = position.seats[seat], _rival(position, seat)
    is_scored = format_of(position.rules).terms.scored
    if position.phase is Phase.CHOOSE:
        return _sizes(
            _essentials(own), _essentials(rival), _lineup(position, rival), is_scored, deals
        )
    actions = list(legal_actions(position, seat))
    pairs = [_sides_after(position, own, rival, action) for action in actions]
    rows = [(_middling(ours), _lineup(position, theirs)) for ours, theirs in pairs]
    return _ranked(actions, _odds(rows, _lateness(own, rival), is_scored, deals))


def _rival(position: Position, seat: int) -> Seat:
    """Where there are several, the next one round the table."""
    around = position.seats[seat + 1 :] + position.seats[:seat]
    rival = next((s for s in around if s.team not in (position.seats[seat].team, None)), around[0])
    return rival if rival.button or not rival.bench else _fielding(rival, rival.bench[0])


def _fielding(seat: Seat, button: Button) -> Seat:
    recipe = parse_recipe(button.recipe) if button.recipe else _ORDINARY
    return replace(seat, button=button, recipe=recipe)


def _sides_after(position: Position, own: Seat, rival: Seat, action: Action) -> tuple[Seat, Seat]:
    match action:
        case Auxiliary(accept):
            return _with_offer(own, accept), _with_offer(rival, accept)
        case Reserve(int(place)):
            dice = enumerate(own.recipe)
            recipe = tuple(die.losing(RESERVE.code) if at == place else die for at, die in dice)
            return replace(own, recipe=recipe), rival
        case SendIn(seat):
            return position.seats[seat], rival
        case BringIn(place):
            return _fielding(own, own.bench[place]), rival
    return own, rival


def _with_offer(seat: Seat, accepted: bool) -> Seat:
    *recipe, offered = seat.recipe
    return replace(seat, recipe=(*recipe, *[offered.losing(AUXILIARY.code)] * accepted))


def _lineup(position: Position, seat: Seat) -> Row:
    """The dice that it has or must keep. If it may still change them, middling ones."""
    may_change = position.rules.casual or position.round == 1 or seat.secret is not None
    return seat.dice or (_middling(seat) if may_change or not seat.lineup else _blank(seat.lineup))


def _middling(seat: Seat) -> Row:
    return seat.dice or _blank(Menu(seat).lineup(middling(Menu(seat))))


def _blank(row: Row) -> Row:
    return tuple(replace(die, value=UNROLLED) for die in row)


def _essentials(seat: Seat) -> Seat:
    """So that the same question is recognised in another round or game."""
    return Seat(seat.button, None, seat.recipe)


def _lateness(own: Seat, rival: Seat) -> int:
    """1 if only we must move last, and -1 if only they must."""
    return special_of(own.button).moves_last - special_of(rival.button).moves_last


@lru_cache(maxsize=256)
def _sizes(own: Seat, rival: Seat, theirs: Row, is_scored: bool, deals: int) -> list[Appraisal]:
    """Each choice is settled in turn, with the others as they stand, and then the best compete."""
    menu = Menu(own)

    def appraised(choices: Sequence[Choose], deals: int) -> list[Appraisal]:
        rows = [(_blank(menu.lineup(choice)), theirs) for choice in choices]
        return _ranked(choices, _odds(rows, _lateness(own, rival), is_scored, deals))

    best, tried = middling(menu), list[Appraisal]()
    questions = min(len(menu.letters) + len(menu.option_dice + menu.plasma_dice), MOST_CHOICES)
    for question in range(questions):
        choices = [each for each in _variations(menu, best, question) if not menu.refusal(each)]
        found = appraised(choices, deals // 2 // questions)
        assert isinstance(found[0].action, Choose)
        best = found[0].action
        tried = [*found, *(each for each in tried if each.action not in choices)]
    finalists = [each.action for each in tried[:5] if isinstance(each.action, Choose)]
    final = appraised(finalists, deals // 2)
    return [
        *final,
        *(each._replace(chance=min(each.chance, final[0].chance)) for each in tried[5:]),
    ]


def _variations(menu: Menu, choice: Choose, question: int) -> Iterator[Choose]:
    """Every answer to one question: the swing letters come first, then options, then Plasma."""
    if question < len(menu.letters):
        letter = menu.letters[question]
        sizes = SWING_SIZES[letter]
        tried = {*sizes[:: -(-len(sizes) // MOST_SIZES)], sizes[-1], choice.swing[letter]}
        return (replace(choice, swing={**choice.swing, letter: size}) for size in sorted(tried))
    at = question - len(menu.letters)
    if at < len(menu.option_dice):
        rest = choice.options[:at], choice.options[at + 1 :]
        return (
            replace(choice, options=(*rest[0], n, *rest[1])) for n in menu.option_dice[at].sizes
        )
    at -= len(menu.option_dice)
    before, after = choice.plasma[:at], choice.plasma[at + 1 :]
    return (replace(choice, plasma=(*before, s, *after)) for s in menu.plasma_dice[at].plasma)


def _odds(pairs: Sequence[tuple[Row, Row]], lateness: int, is_scored: bool, deals: int) -> Array:
    """For each pair of rows, the first's chance of winning a round."""
    rows = [[row for row, _ in cut_down(*pair)] for pair in pairs]
    faces = Faces(chain.from_iterable(chain.from_iterable(rows)), is_scored)
    sketches = [Sketch(own, theirs, 0 if is_scored else None, 0, True) for own, theirs in rows]
    dealt, counts = rules.roll(faces, as_fights(faces, sketches), deals // len(pairs))
    first = rules.initiative(faces, dealt) if not lateness else np.full(dealt.number, -lateness)
    # In a Battle Royale, a newcomer always moves before a survivor.
    first = np.where(all(die.value != UNROLLED for die in pairs[0][1]), 1, first)
    chances = Search(faces, trained(), np.inf).glance(dealt.turned(first < 0))
    return rules.mean_of(0.5 + first * (chances - 0.5), counts)


def _ranked(actions: Sequence[Action], chances: Array) -> list[Appraisal]:
    return ranked(actions, chances.tolist(), exact=False)
