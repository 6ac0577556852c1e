"""A sentence for each kind of event."""

from collections.abc import Sequence
from typing import assert_never

from buttonmen import events, order
from buttonmen.dice import Row
from buttonmen.english import format_points, listed, with_article
from buttonmen.narration.dice import (
    describe_change,
    describe_dice,
    describe_reroll,
    describe_rolls,
    describe_turning,
    die_name,
    face_name,
    shape_name,
    with_cause,
)
from buttonmen.recipes import write_recipe


def narrate(event: events.Event, names: Sequence[str]) -> str:
    """Return the event as a sentence. `names` says what to call each seat."""
    match event:
        case events.RecipeSettled(seat, recipe):
            return f"{names[seat]}'s recipe for this game is {write_recipe(recipe)}."
        case events.AuxiliarySettled(seat):
            if seat is None:
                return "Both players accepted their Auxiliary dice."
            return f"{names[seat]} declined, so nobody plays an Auxiliary die."
        case events.ReserveChosen(seat, added):
            return f"{names[seat]} brought in {added or 'nothing'} from reserve."
        case events.Answered(seat, asker):
            return with_cause(f"{names[seat]} {order.ASKERS[asker].describe(event)}", asker)
        case events.SizesChosen(seat):
            return f"{names[seat]} chose dice for the round."
        case events.Decided(seat):
            return f"{names[seat]} made a secret choice."
        case events.RingSet(ring):
            return f"{listed(names[seat] for seat in ring)} entered the ring."
        case events.BroughtIn(seat, button):
            return f"{names[seat]} brought in {button}."
        case events.RoundBegan(number, rows):
            rolled = ((name, row) for name, row in zip(names, rows, strict=True) if row)
            each = (f"{name} rolled {describe_rolls(row)}." for name, row in rolled)
            return " ".join([f"Round {number}.", *each])
        case events.InitiativeWon(seat, tossed, giants):
            won = f"{names[seat]} {'won the toss for' if tossed else 'won'} the initiative."
            if not giants:
                return won
            slow = listed(names[giant] for giant in giants)
            return f"{won} A Giant never goes first, whatever {slow} rolled."
        case events.InitiativeTied():
            return "The opening rolls tied exactly."
        case events.InitiativeKept(seat):
            return f"{names[seat]} kept the initiative."
        case events.Turned(seat, die, value, skill):
            return describe_turning(names[seat], die, value, skill)
        case events.Declined(seat):
            return f"{names[seat]} let the initiative stand."
        case events.Attacked(seat, defender, kind, attackers, targets, sure):
            hit = f"{'took' if sure else 'went for'} {_describe_targets(targets, defender, names)}"
            return f"{names[seat]} {hit} with a {kind} attack from {describe_dice(attackers)}."
        case events.AttackCancelled(seat, defender, attackers, guarded, icon):
            return (
                f"{names[seat]} attacked with {describe_dice(attackers)}, but "
                f"{names[defender]}'s {icon} was guarding {describe_dice((guarded,))}. "
                f"The attack was cancelled, and {names[seat]} must move again without "
                f"{'those dice' if attackers[1:] else 'that die'}."
            )
        case events.Counted(seat, die, value, skills):
            counted = f"{names[seat]}'s {shape_name(die)} showing {die.value} counted as {value}"
            return with_cause(counted, listed(skills))
        case events.Tripped(_, attacker, target, captured, sure, compared):
            result = " against ".join(map(str, compared or (attacker.value, target.value)))
            if captured and sure:
                return f"The Trip took the {die_name(target)}, {result}."
            return f"The Trip {'succeeded' if captured else 'failed'}, {result}."
        case events.Borrowed(seat, defender, die):
            borrowed = describe_dice((die,), names[defender])
            return f"{names[seat]} borrowed {borrowed} for the attack."
        case events.Dodged(seat, targets, escaped):
            return _dodge_result(names[seat], targets, escaped)
        case events.AttackerCaptured(seat, owner, die, _, skill):
            return with_cause(f"{names[seat]} took {describe_dice((die,), names[owner])}", skill)
        case events.Stolen(seat, defender, die, thief):
            stolen = describe_dice((die,), names[defender])
            return f"{names[seat]} stole {stolen}, and the {die_name(thief)} left play."
        case events.Teleported(seat, defender, given, taken):
            got = _describe_targets((taken,), defender, names)
            return f"{names[seat]} swapped {describe_dice((given,))} for {got}."
        case events.Changed(seat, before, after, skill):
            return describe_change(names[seat], before, after, skill)
        case events.Stayed(seat, die, skill):
            return with_cause(f"{names[seat]}'s {shape_name(die)} stayed at {die.value}", skill)
        case events.ExtraTurn(seat, skill):
            return with_cause(f"{names[seat]} earned an extra turn", skill)
        case events.Rerolled(seat, die, was, skill):
            return with_cause(describe_reroll(names[seat], die, was, skill), skill)
        case events.Punked(seat, defender):
            return f"{names[seat]} punked {names[defender]}."
        case events.Tagged(seat, other, dice, target):
            return (
                f"{names[seat]} tagged in for {names[other]}, "
                f"matching {describe_dice((target,))} with {describe_dice(dice)}."
            )
        case events.Regained(seat, die):
            regained = with_article(die_name(die))
            return f"{names[seat]} regained {regained}, and rolled {face_name(die)}."
        case events.Rested(seat):
            return f"{names[seat]} spent the turn on a reroll."
        case events.Reshuffled(seat):
            return f"After two passes in a row, {names[seat]} rerolled every die."
        case events.RefereeOut(seat):
            return f"{names[seat]}, the referee, was knocked out. Anyone may now attack anyone."
        case events.SteppedIn(seat):
            return f"{names[seat]} stepped into the ring."
        case events.Pinned(seat):
            return f"{names[seat]} was pinned."
        case events.KnockedOut(seat, button):
            who = f"{names[seat]}'s {button}" if button else names[seat]
            return f"{who} was knocked out."
        case events.Stalled(turns):
            return f"The limit of {turns} turns was reached." if turns else "Everyone passed."
        case events.Resigned(seat, timed_out):
            return f"{names[seat]} {'ran out of time' if timed_out else 'resigned'}."
        case events.Passed(seat):
            return f"{names[seat]} passed."
        case events.Surrendered(seat):
            return f"{names[seat]} surrendered the round."
        case events.RoundEnded():
            return _round_result(event, names)
        case events.OutOfRounds(rounds):
            return f"Nobody had won after {rounds} rounds, which is the limit."
        case events.GameEnded():
            return _game_result(event, names)
        case _:
            assert_never(event)


def _describe_targets(dice: Row, owner: int, names: Sequence[str]) -> str:
    """Describe the dice, naming their owner only if there are more than two seats."""
    return describe_dice(dice, names[owner] if len(names) > 2 else "")


def _dodge_result(owner: str, targets: Row, escaped: Sequence[int]) -> str:
    """Return the sentence that says which targets escaped, and which were captured."""
    free = [f"the {die_name(targets[at])}" for at in escaped]
    caught = [f"the {die_name(die)}" for at, die in enumerate(targets) if at not in escaped]
    if not free:
        return f"{owner} failed to dodge, and lost {listed(caught)}."
    return f"{owner} dodged with {listed(free)}{f', but lost {listed(caught)}' if caught else ''}."


def _round_result(end: events.RoundEnded, names: Sequence[str]) -> str:
    """Return the sentence that says who won the round, with the scores."""
    best_first = sorted(end.scores or (), reverse=True)
    tally = f", {' to '.join(map(format_points, best_first))}" if best_first else ""
    if not end.winners:
        return f"Round {end.round} was a draw{tally}."
    return f"{listed(names[seat] for seat in end.winners)} won round {end.round}{tally}."


def _game_result(end: events.GameEnded, names: Sequence[str]) -> str:
    """Return the sentence that says who won the game."""
    if end.team is None:
        return "The game ended in a draw."
    won = f"{listed(names[seat] for seat in end.winners)} won the game"
    if end.forfeit or len(end.wins) > 2:
        return f"{won}."
    # A side that needed fewer rounds can win with fewer, so its own count must lead.
    return f"{won}, {end.wins[end.team]} to {end.wins[1 - end.team]}."
