"""Evaluating choices made before the dice are rolled, by sampling opening rolls for each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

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
from buttonmen.computer import size_choices
from buttonmen.computer.candidate_moves import distinct_answers
from buttonmen.computer.move_evaluation import Appraisal, ranked
from buttonmen.computer.opening_chances import (
    Pairing,
    pairing_of,
    shown_chance,
    unrolled,
    win_chances,
)
from buttonmen.dice import Row
from buttonmen.game import legal_actions
from buttonmen.phases import asking
from buttonmen.phases.size_choice import SizeMenu, ask_with_sizes
from buttonmen.position import Button, Phase, Position, Rules, Seat
from buttonmen.randomness import RandomChance
from buttonmen.recipes import parse_recipe
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.reserve import RESERVE

SAMPLED_OPENINGS = 10_000  # for one decision
SIZING_OPENINGS = 14_000  # for the hard level's choice of sizes
MAX_ANSWERS = 60  # to one question

_PLACEHOLDER_RECIPE = parse_recipe("(6) (8) (10) (12) (20)")  # stands in for a recipe not yet made


def rank_pre_roll_moves(
    position: Position, seat: int, deals: int, with_skills: bool = False
) -> list[Appraisal]:
    """Return the seat's choices, best first, taking an opponent's open sizes to be mid-range.

    Without `with_skills`, only those that the batch rules follow are weighed.
    """
    own, rival = position.seats[seat], _rival(position, seat)
    pairing = _pairing(position, seat, with_skills)
    if _is_sizing(position, seat):
        return size_choices.rank_sizes(own, [_expected_dice(position, rival)], pairing, deals)

    def appraised(actions: Sequence[Action], deals: int) -> list[Appraisal]:
        chances = win_chances(
            [_rows_after(position, seat, each) for each in actions], pairing, deals
        )
        return ranked(actions, chances.tolist(), exact=False)

    if asking.open_question(position, seat) is None:
        return appraised(_choices(position, seat), deals)
    tried = appraised(_choices(position, seat), deals // 2)
    finalists = [each.action for each in tried[: size_choices.FINALISTS]]
    return size_choices.final_ranking(appraised(finalists, deals // 2), tried)


def best_pre_roll_move(position: Position, seat: int) -> Action:
    """Return the best choice. Sizes are chosen against those of a good opponent."""
    if _is_sizing(position, seat):
        return _best_sizes(position, seat, _opposing_rows(position, seat))
    return rank_pre_roll_moves(position, seat, SAMPLED_OPENINGS, with_skills=True)[0].action


def appraise_pre_roll_moves(
    position: Position, seat: int, also: Action | None = None
) -> list[Appraisal]:
    """Return the seat's choices with the chances that pages show, best first.

    Each is dealt the same number of rolls by itself, so adding `also` changes no other's chance.
    """
    own, pairing = position.seats[seat], _pairing(position, seat)
    if _is_sizing(position, seat):
        menu, theirs = SizeMenu(own), _opposing_rows(position, seat)
        sizes = size_choices.neighbours(menu, _best_sizes(position, seat, theirs))
        sizes += [also] if isinstance(also, Choose) and also not in sizes else []
        chances = [shown_chance(unrolled(menu.lineup(s)), theirs, pairing) for s in sizes]
        return ranked(sizes, chances, exact=False)
    actions = _choices(position, seat)
    actions += [also] if also and also not in actions else []
    rows = (_rows_after(position, seat, action) for action in actions)
    chances = [shown_chance(ours, [other], pairing) for ours, other in rows]
    return ranked(actions, chances, exact=False)


def chance_before_roll(position: Position, rows: Sequence[Row]) -> float:
    """Return seat 0's chance in a duel's round that began with these dice, before their roll."""
    own, theirs = (
        unrolled(
            tuple(replace(d.losing(d.drawn_skill), drawn_skill="", undecided=False) for d in row)
        )
        for row in rows
    )
    first, second = position.seats
    pairing = pairing_of(replace(first, dice=own), replace(second, dice=theirs), position.rules)
    return shown_chance(own, [theirs], pairing)


def _is_sizing(position: Position, seat: int) -> bool:
    return position.phase is Phase.CHOOSE and not asking.open_question(position, seat)


def _pairing(position: Position, seat: int, with_skills: bool = True) -> Pairing:
    """Return how to judge the seat's rows against its opponent's."""
    own, rival = position.seats[seat], _rival(position, seat)
    if position.phase in (Phase.RING, Phase.BUTTON):  # it has yet to pick whose dice will fight
        team = [position.seats[number] for number in position.members(own.team)]
        team += [_with_button(own, button) for button in own.bench]
        own = replace(own, recipe=tuple(die for each in team for die in each.recipe))
    return pairing_of(own, rival, position.rules, with_skills)


def _best_sizes(position: Position, seat: int, theirs: Sequence[Row]) -> Choose:
    pairing = _pairing(position, seat)
    best = size_choices.rank_sizes(position.seats[seat], theirs, pairing, SIZING_OPENINGS)[0]
    assert isinstance(best.action, Choose)
    return best.action


def _opposing_rows(position: Position, seat: int) -> Sequence[Row]:
    """Return the opponent's dice if their sizes are known, or else a good player's choices."""
    rival = _rival(position, seat)
    is_awaited = any(rival == position.seats[number] for number in position.to_act)
    is_open = is_awaited or rival.secret is not None or rival.chooses_last or not rival.lineup
    if rival.dice or not is_open:
        return [_expected_dice(position, rival)]
    own, typical = position.seats[seat], _with_typical_selection(rival)
    if not SizeMenu(typical):
        return [size_choices.mid_range_row(typical)]
    return size_choices.likely_rows(own, typical, _pairing(position, seat))


def _choices(position: Position, seat: int) -> list[Action]:
    """Return the seat's choices, other than of sizes."""
    question = asking.open_question(position, seat)
    return list(
        distinct_answers(question, MAX_ANSWERS) if question else legal_actions(position, seat)
    )


def _rows_after(position: Position, seat: int, action: Action) -> tuple[Row, Row]:
    """Return the seat's dice and its opponent's after a choice, with open sizes mid-range."""
    ours, theirs = _seats_after(position, seat, action)
    own_dice = _settled_dice if position.phase is Phase.BEFORE_ROLL else _mid_range_dice
    return own_dice(ours), _expected_dice(position, theirs)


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
        return seat.dice or unrolled(seat.lineup)  # it does not choose, or has shown its choice
    may_change = position.rules.casual or position.round == 1 or seat.secret is not None
    return seat.dice or (
        _mid_range_dice(seat) if may_change or not seat.lineup else unrolled(seat.lineup)
    )


def _settled_dice(seat: Seat) -> Row:
    """Return the seat's dice once all sizes are known."""
    return seat.dice or seat.early_dice or unrolled(seat.to_roll)


def _mid_range_dice(seat: Seat) -> Row:
    """Return the seat's dice or, if it has none yet, unrolled ones of mid-range sizes."""
    return seat.dice or size_choices.mid_range_row(_with_typical_selection(seat))


@lru_cache(maxsize=256)
def _with_typical_selection(seat: Seat) -> Seat:
    """Return the seat with the middle answer given to each question on which dice it plays."""
    alone = Position(Rules(), (seat,), Phase.CHOOSE, (0,), to_act=(0,))
    position = alone if seat.selected else ask_with_sizes(alone, 0)
    while position and (question := asking.open_question(position, 0)):
        answers = distinct_answers(question, MAX_ANSWERS)
        position = asking.answer(position, 0, answers[len(answers) // 2], RandomChance(0), [])
    return position.seats[0] if position else seat
