"""The one short line between the rows of dice, such as "You took their d12"."""

from collections.abc import Sequence

from buttonmen import Phase, Position, events, order
from buttonmen.attack_results import captured_targets, target_results
from buttonmen.dice import Row
from buttonmen.narration.dice import shape_name
from buttonmen.skills import sleep
from buttonmen.specials import craps
from games.web.table.seat_wording import SeatWording

_INITIATIVE_EVENTS = (events.InitiativeWon, events.InitiativeKept, events.Declined)
# For an attack that captured nothing, the first of these that it caused gives the verb.
_VERBS = {events.Stolen: "stole", events.Dodged: "missed", events.Tripped: "failed to trip"}


def status_line(move: Sequence[events.Event], position: Position, words: SeatWording) -> str:
    """Return the main thing that the last move's events did in the present round, or ""."""
    ends = [at for at, event in enumerate(move) if isinstance(event, events.RoundEnded)]
    this_round = move[ends[-1] + 1 :] if ends else move
    is_opening = any(isinstance(event, _INITIATIVE_EVENTS) for event in this_round)
    if is_opening and position.initiative is not None:
        goes = "goes" if words.is_named(position.initiative) else "go"
        verb = "may go" if position.phase is Phase.INITIATIVE else goes
        return f"{words.subject(position.initiative)} {verb} first"
    lines = (short_sentence(event, this_round, words) for event in this_round)
    return next(filter(None, lines), "")


def short_sentence(event: events.Event, move: Sequence[events.Event], words: SeatWording) -> str:
    """Return a few words for one of a move's events, or "" if it is a detail for the log."""
    match event:
        case events.Attacked(seat, defender):
            deed = _attack_result(event, move, words.possessive(defender))
            return f"{words.subject(seat)} {deed}"
        case events.Tripped(seat, _, target, captured):
            verb = "tripped" if captured else "failed to trip"
            return f"{words.subject(seat)} {verb} a {shape_name(target)}"
        case events.Turned(seat, _, value, craps.SET_SEVEN.name) if len(move) == 1:
            return f"{words.subject(seat)} set a 7 to {value}"
        case events.AttackCancelled(seat, icon=icon):
            return f"{icon} cancelled {words.possessive(seat)} attack"
        case events.ExtraTurn(seat, skill) if event is move[0]:
            return f"{words.subject(seat)} took an extra turn ({skill})"
        case events.Teleported(seat, defender, _, taken):
            return (
                f"{words.subject(seat)} swapped for {_dice(words.possessive(defender), (taken,))}"
            )
        case events.Tagged(seat, other):
            return f"{words.subject(seat)} tagged in for {words.within(other)}"
        case events.Regained(seat):
            return f"{words.subject(seat)} regained a die"
        case events.Rested(seat):
            return f"{words.subject(seat)} rerolled a die"
        case events.Passed(seat):
            is_rerolled = any(isinstance(each, events.Reshuffled) for each in move)
            return "Two passes: dice rerolled" if is_rerolled else f"{words.subject(seat)} passed"
        case events.Surrendered(seat):
            return f"{words.subject(seat)} surrendered"
        case events.Resigned(seat, timed_out):
            return f"{words.subject(seat)} {'ran out of time' if timed_out else 'resigned'}"
        case events.AuxiliarySettled(declined_by):
            return "Auxiliary dice are in" if declined_by is None else "No Auxiliary dice"
        case events.ReserveChosen(seat, die):
            return f"{words.subject(seat)} added {'a' if die else 'no'} Reserve die"
        case events.Answered(seat, asker):
            return f"{words.subject(seat)} {order.ASKERS[asker].describe(event)}"
        case events.SizesChosen(seat):
            return f"{words.subject(seat)} chose dice"
        case events.Decided(seat):
            return f"{words.subject(seat)} made a secret choice"
    return ""


def _attack_result(attack: events.Attacked, move: Sequence[events.Event], whose: str) -> str:
    """Return "took their d12", or else what an attack that captured nothing did."""
    captured = captured_targets(move)
    if lost := sum(isinstance(each, events.AttackerCaptured) for each in move):
        return f"took {len(captured)} and lost {lost}"
    if captured:
        return f"took {_dice(whose, captured)}"
    targets = _dice(whose, tuple(target.die for target in target_results(move)))
    if attack.kind == sleep.ATTACK.name:
        return f"put {targets} to sleep"
    happened = set(map(type, move))
    verb = next((verb for kind, verb in _VERBS.items() if kind in happened), "rerolled")
    return f"{verb} {targets}"


def _dice(whose: str, dice: Row) -> str:
    """Return "their d12" for one die, or "3 of their dice"."""
    return f"{whose} {shape_name(dice[0])}" if len(dice) == 1 else f"{len(dice)} of {whose} dice"
