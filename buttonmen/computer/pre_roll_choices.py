"""Evaluating choices made before the dice are rolled, by sampling opening rolls for each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import assert_never

import numpy as np
from msgspec.structs import replace

from buttonmen.actions import (
    Action,
    Answer,
    Attack,
    Auxiliary,
    BringIn,
    Choose,
    Decline,
    Focus,
    Pass,
    Regain,
    Reroll,
    Reserve,
    Resign,
    SendIn,
    Surrender,
    TagIn,
    TakeChance,
    Teleport,
)
from buttonmen.computer import batch_rules as rules
from buttonmen.computer.candidate_moves import distinct_answers
from buttonmen.computer.die_tables import UNROLLED, Array, DieTables
from buttonmen.computer.greedy import mid_range_choice
from buttonmen.computer.move_evaluation import Appraisal, as_batch, ranked
from buttonmen.computer.move_outcomes import SimplePosition, trim_rows
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import Search
from buttonmen.dice import SWING_SIZES, Row
from buttonmen.formats import format_of
from buttonmen.game import legal_actions
from buttonmen.phases import asking
from buttonmen.phases.size_choice import SizeMenu, ask_with_sizes
from buttonmen.position import Button, Phase, Position, Rules, Seat
from buttonmen.randomness import RandomChance
from buttonmen.recipes import parse_recipe
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.reserve import RESERVE
from buttonmen.specials import special_of

SAMPLED_OPENINGS = 10_000  # for one decision
MAX_CHOICES = 6  # of a button's swing, option and Plasma choices; the rest stay in the middle
MAX_SIZES_TRIED = 18  # for one swing letter
MAX_ANSWERS = 60  # to one question
FINALISTS = 5  # the best choices, which are compared again on more rolls

_PLACEHOLDER_RECIPE = parse_recipe("(6) (8) (10) (12) (20)")  # stands in for a recipe not yet made


def appraise_pre_roll_moves(
    position: Position, seat: int, deals: int = SAMPLED_OPENINGS
) -> list[Appraisal]:
    """Return the seat's choices with their chances of winning the round, best first."""
    own, rival = position.seats[seat], _rival(position, seat)
    is_scored = format_of(position.rules).terms.scored
    question = asking.open_question(position, seat)
    if position.phase is Phase.CHOOSE and not question:
        return _appraise_sizes(
            _cache_key(own), _cache_key(rival), _expected_dice(position, rival), is_scored, deals
        )

    own_dice = _settled_dice if position.phase is Phase.BEFORE_ROLL else _mid_range_dice

    def appraised(actions: Sequence[Action], deals: int) -> list[Appraisal]:
        pairs = [_seats_after(position, seat, action) for action in actions]
        rows = [(own_dice(ours), _expected_dice(position, theirs)) for ours, theirs in pairs]
        lateness = _moves_last_balance(own, rival)
        return _ranked(actions, _win_chances(rows, lateness, is_scored, deals))

    if question is None:
        return appraised(list(legal_actions(position, seat)), deals)
    tried = appraised(distinct_answers(question, MAX_ANSWERS), deals // 2)
    return _final_ranking(appraised([each.action for each in tried[:FINALISTS]], deals // 2), tried)


def _final_ranking(final: list[Appraisal], tried: list[Appraisal]) -> list[Appraisal]:
    """Return the finalists, then the rest of those tried, none of which may pass the best."""
    rest = tried[FINALISTS:]
    return [*final, *(each._replace(chance=min(each.chance, final[0].chance)) for each in rest)]


def _rival(position: Position, seat: int) -> Seat:
    """Return the seat's opponent or, of several, the next one round the table."""
    around = position.seats[seat + 1 :] + position.seats[:seat]
    rival = next((s for s in around if s.team not in (position.seats[seat].team, None)), around[0])
    return rival if rival.button or not rival.bench else _with_button(rival, rival.bench[0])


def _with_button(seat: Seat, button: Button) -> Seat:
    recipe = parse_recipe(button.recipe) if button.recipe else _PLACEHOLDER_RECIPE
    return replace(seat, button=button, recipe=recipe)


def _seats_after(position: Position, number: int, action: Action) -> tuple[Seat, Seat]:
    """Return the two seats that would face each other after the action."""
    own, rival = position.seats[number], _rival(position, number)
    match action:
        case Answer():
            after = asking.answer(position, number, action, RandomChance(0), [])
            return after.seats[number], _rival(after, number)
        case Auxiliary(accept):
            return _with_auxiliary(own, accept), _with_auxiliary(rival, accept)
        case Reserve(place):  # with None, no die changes
            dice = enumerate(own.recipe)
            recipe = tuple(die.losing(RESERVE.code) if at == place else die for at, die in dice)
            return replace(own, recipe=recipe), rival
        case SendIn(seat):
            return position.seats[seat], rival
        case BringIn(button):
            return _with_button(own, own.bench[button]), rival
        case (
            Choose()
            | Focus()
            | TakeChance()
            | Decline()
            | Attack()
            | Teleport()
            | Regain()
            | Reroll()
            | TagIn()
            | Pass()
            | Surrender()
            | Resign()
        ):
            raise ValueError(f"{action} does not decide who fights with which dice.")
        case _:
            assert_never(action)


def _with_auxiliary(seat: Seat, accepted: bool) -> Seat:
    """Return the seat with its offered Auxiliary die made ordinary, or dropped if declined."""
    *recipe, offered = seat.recipe
    return replace(seat, recipe=(*recipe, *[offered.losing(AUXILIARY.code)] * accepted))


def _expected_dice(position: Position, seat: Seat) -> Row:
    """Return the dice that the seat has or must keep, or mid-range ones if it may change them."""
    if position.phase is Phase.BEFORE_ROLL:
        return _settled_dice(seat)
    is_awaited = any(seat == position.seats[number] for number in position.to_act)
    if position.phase is Phase.CHOOSE and seat.lineup and seat.secret is None and not is_awaited:
        return seat.dice or _unrolled(seat.lineup)  # it does not choose, or has shown its choice
    may_change = position.rules.casual or position.round == 1 or seat.secret is not None
    return seat.dice or (
        _mid_range_dice(seat) if may_change or not seat.lineup else _unrolled(seat.lineup)
    )


def _settled_dice(seat: Seat) -> Row:
    """Return the seat's dice once all sizes are known."""
    return seat.dice or seat.early_dice or _unrolled(seat.to_roll)


def _mid_range_dice(seat: Seat) -> Row:
    """Return the seat's dice or, if it has none yet, unrolled ones of mid-range sizes."""
    if seat.dice:
        return seat.dice
    menu = SizeMenu(_with_typical_selection(seat))
    return _unrolled(menu.lineup(mid_range_choice(menu)))


@lru_cache(maxsize=256)
def _with_typical_selection(seat: Seat) -> Seat:
    """Return the seat with the middle answer given to each question on which dice it plays."""
    alone = Position(Rules(), (seat,), Phase.CHOOSE, (0,), to_act=(0,))
    position = alone if seat.selected else ask_with_sizes(alone, 0)
    while position and (question := asking.open_question(position, 0)):
        answers = distinct_answers(question, MAX_ANSWERS)
        position = asking.answer(position, 0, answers[len(answers) // 2], RandomChance(0), [])
    return position.seats[0] if position else seat


def _unrolled(row: Row) -> Row:
    return tuple(replace(die, value=UNROLLED) for die in row)


def _cache_key(seat: Seat) -> Seat:
    """Strip the seat to its button and dice, so that the cache hits in other rounds and games."""
    return Seat(seat.button, None, seat.recipe, selected=seat.selected)


def _moves_last_balance(own: Seat, rival: Seat) -> int:
    """Return 1 if only `own` must move last, -1 if only `rival` must, and otherwise 0."""
    return special_of(own.button).moves_last - special_of(rival.button).moves_last


@lru_cache(maxsize=256)
def _appraise_sizes(
    own: Seat, rival: Seat, theirs: Row, is_scored: bool, deals: int
) -> list[Appraisal]:
    """Optimise each size in turn with the others fixed, then compare the best again."""
    menu = SizeMenu(own)

    def appraised(choices: Sequence[Choose], deals: int) -> list[Appraisal]:
        rows = [(_unrolled(menu.lineup(choice)), theirs) for choice in choices]
        return _ranked(
            choices, _win_chances(rows, _moves_last_balance(own, rival), is_scored, deals)
        )

    best, tried = mid_range_choice(menu), list[Appraisal]()
    questions = min(len(menu.letters) + len(menu.option_dice + menu.plasma_dice), MAX_CHOICES)
    for question in range(questions):
        choices = [each for each in _variations(menu, best, question) if not menu.refusal(each)]
        found = appraised(choices, deals // 2 // questions)
        assert isinstance(found[0].action, Choose)
        best = found[0].action
        tried = [*found, *(each for each in tried if each.action not in choices)]
    finalists = [each.action for each in tried[:FINALISTS] if isinstance(each.action, Choose)]
    return _final_ranking(appraised(finalists or [best], deals // 2), tried)


def _variations(menu: SizeMenu, choice: Choose, question: int) -> Iterator[Choose]:
    """Yield `choice` with each answer to one question.

    Swing letters are numbered first, then options, then Plasma.
    """
    if question < len(menu.letters):
        letter = menu.letters[question]
        sizes = SWING_SIZES[letter]
        tried = {*sizes[:: -(-len(sizes) // MAX_SIZES_TRIED)], sizes[-1], choice.swing[letter]}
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


def _win_chances(
    pairs: Sequence[tuple[Row, Row]], lateness: int, is_scored: bool, deals: int
) -> Array:
    """Return, for each pair of rows, the first's chance of winning a round."""
    rows = [[row for row, _ in trim_rows(*pair)] for pair in pairs]
    tables = DieTables(chain.from_iterable(chain.from_iterable(rows)), is_scored)
    simple_positions = [
        SimplePosition(own, theirs, 0 if is_scored else None, 0, True) for own, theirs in rows
    ]
    dealt, counts = rules.roll(tables, as_batch(tables, simple_positions), deals // len(pairs))
    first = rules.initiative(tables, dealt) if not lateness else np.full(dealt.number, -lateness)
    # In a Battle Royale, a newcomer always moves before a survivor.
    first = np.where(all(die.value != UNROLLED for die in pairs[0][1]), 1, first)
    chances = Search(tables, trained_layers(), np.inf).estimate(dealt.turned(first < 0))
    return rules.mean_per_position(0.5 + first * (chances - 0.5), counts)


def _ranked(actions: Sequence[Action], chances: Array) -> list[Appraisal]:
    return ranked(actions, chances.tolist(), exact=False)
