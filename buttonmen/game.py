"""The entry points of the rules: start a game, list a seat's moves, apply one."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Answer, Attack, Resign
from buttonmen.attacks.completion import completions
from buttonmen.errors import IllegalMove
from buttonmen.events import Event
from buttonmen.formats import check_rules, format_of
from buttonmen.formats.base import Format
from buttonmen.icons import icon_of
from buttonmen.move_interfaces import Preparation
from buttonmen.phases import asking, initiative, mid_round, resignation, resuming
from buttonmen.phases.size_choice import SIZE_CHOICE
from buttonmen.phases.turns import Turn, attack_finder_for
from buttonmen.position import Button, Phase, Position, Rules, Seat
from buttonmen.randomness import Chance
from buttonmen.recipes import parse_recipe
from buttonmen.specials import special_of
from buttonmen.starting_recipes import settle_recipes

SeatButtons = Button | Sequence[Button]


class Outcome(NamedTuple):
    """A position, and the events that led to it."""

    position: Position
    events: tuple[Event, ...]


def start(buttons: Sequence[SeatButtons], chance: Chance, rules: Rules = Rules()) -> Outcome:
    """Start a game, and advance it until somebody has something to decide.

    `buttons` has an entry for each seat: its button or, in a Battle Royale, its collection.
    """
    collections = [(each,) if isinstance(each, Button) else tuple(each) for each in buttons]
    _check_setup(collections, rules)
    form, log = format_of(rules), list[Event]()
    teams = form.teams(len(collections))
    seats = tuple(
        Seat(None, team, bench=each) if len(each) > 1 else Seat(each[0], team)
        for each, team in zip(collections, teams, strict=True)
    )
    wins, ring = (0,) * len(set(teams) - {None}), (0, 1) if len(seats) == 2 else ()
    ready = [number for number, seat in enumerate(seats) if seat.button]
    position = Position(rules, seats, Phase.NEW_ROUND, wins, ring=ring)
    return _advance(settle_recipes(position, ready, form.left_out, chance, log), chance, log)


def legal_actions(position: Position, seat: int) -> Iterator[Action]:
    """Yield the seat's legal moves. `Surrender` and `Resign` are not listed."""
    if seat not in position.to_act:
        return iter(())
    if position.seats[seat].asked and (question := asking.open_question(position, seat)):
        return question.answers()
    if position.phase is Phase.ATTACK:
        return Turn(position, seat).moves()
    if position.phase is Phase.INITIATIVE:
        return initiative.moves(position, seat)
    return _preparations(format_of(position.rules))[position.phase].moves(position, seat)


def legal_attacks(position: Position, seat: int) -> Iterator[Attack]:
    """Yield each of the seat's attacks once, without the Fire help and Turbo sizes it may need."""
    if seat not in position.to_act or position.phase is not Phase.ATTACK:
        return iter(())
    return Turn(position, seat).attacks()


def finish_attack(position: Position, seat: int, attack: Attack) -> Iterator[Attack]:
    """Yield each complete form of one of `legal_attacks`. Most attacks have one: themselves."""
    return completions(attack_finder_for(position, seat, attack.defender), attack)


def apply(position: Position, seat: int, action: Action, chance: Chance) -> Outcome:
    """Return the position after a move and all that follows from it, or raise `IllegalMove`."""
    if position.phase is Phase.OVER:
        raise IllegalMove("This game is over.")
    log: list[Event] = []
    if isinstance(action, Resign):
        position = resignation.resign(position, seat, action.timed_out, log)
    elif seat not in position.to_act:
        raise IllegalMove("It is not your turn.")
    else:
        position = play_move(position, seat, action, chance, log)
    return _advance(position, chance, log)


def play_move(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply the move of a seat that is to act, without going on to another phase or round."""
    if position.phase is Phase.MID_ROUND:
        return resuming.answer(position, seat, action, chance, log)
    if position.seats[seat].asked or isinstance(action, Answer):
        return _answer(position, seat, action, chance, log)
    if position.phase is Phase.ATTACK:
        position = Turn(position, seat).take(action, chance, log, may_pause=True)
        return mid_round.after_move(position, seat, action)
    if position.phase is Phase.INITIATIVE:
        return initiative.act(position, seat, action, chance, log)
    step = _preparations(format_of(position.rules))[position.phase]
    return step.act(position, seat, action, log)


def _answer(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply an answer and, if it was the seat's last, let the phase go on."""
    position = asking.answer(position, seat, action, chance, log)
    if position.phase is Phase.ATTACK:
        return mid_round.after_move(position, seat, None)
    step = _preparations(format_of(position.rules)).get(position.phase)
    if step and not position.seats[seat].asked:
        return step.after_answers(position, seat)
    return position


def _check_setup(collections: Sequence[Sequence[Button]], rules: Rules) -> None:
    """Raise `ValueError` unless these buttons can start a game under these rules."""
    sizes = {len(each) for each in collections}
    if len(sizes) > 1:
        raise ValueError("Every player must bring the same number of buttons.")
    check_rules(rules, len(collections), max(sizes, default=0))
    for collection in collections:
        for place, button in enumerate(collection):
            if button in collection[:place]:
                raise ValueError(f"A collection cannot have {button.name} twice.")
            icon_of(button)  # which refuses an unknown one
            if not special_of(button).makes_recipe:
                parse_recipe(button.recipe)  # so that a bad one on the bench is found now


@cache
def _preparations(form: Format) -> dict[Phase, Preparation]:
    """Return the format's phases before the opening roll, in the order they are played."""
    steps = (
        *order.PREPARATIONS,
        asking.AFTER_LOSS,
        form.lineup_phase,
        asking.BEFORE_SIZES,
        SIZE_CHOICE,
        asking.BEFORE_ROLL,
    )
    return {step.phase: step for step in steps if step}


def _advance(position: Position, chance: Chance, log: list[Event]) -> Outcome:
    """Go through every step that needs nobody's decision."""
    while not position.to_act and position.phase is not Phase.OVER:
        position = _next_step(position, chance, log)
    return Outcome(position, tuple(log))


def _next_step(position: Position, chance: Chance, log: list[Event]) -> Position:
    """Finish the current phase before the opening roll, and begin the next."""
    if position.phase is Phase.MID_ROUND:  # whoever was asked has left
        return resuming.go_on(position, chance, log)
    step, following = _step_and_next(format_of(position.rules), position.phase)
    if step:
        position = step.finish(position, chance, log)
        if position.to_act:
            return position  # it has more to ask, or had interrupted a round that now goes on
    if following is None:
        return initiative.begin(position, chance, log)
    return following.begin(replace(position, phase=following.phase))


@cache
def _step_and_next(form: Format, phase: Phase) -> tuple[Preparation | None, Preparation | None]:
    """Return the phase's preparation and the one after it. A new round has none of its own."""
    steps = _preparations(form)
    at = [Phase.NEW_ROUND, *steps].index(phase)
    padded = [None, *steps.values(), None]
    return padded[at], padded[at + 1]
