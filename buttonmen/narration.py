"""Events as plain sentences. They are made at display, so better wording reaches old games."""

from collections.abc import Sequence
from typing import assert_never

from buttonmen import events, wildcard
from buttonmen.dice import Die, Row
from buttonmen.questions import skills_of
from buttonmen.recipes import write_recipe
from buttonmen.words import a, listed, points


def die_name(die: Die) -> str:
    """`d8`, `Poison d12`, `twin d4+d6`."""
    return " ".join([*(skill.name for skill in skills_of(die)), _shape(die)])


def narrate(event: events.Event, names: Sequence[str]) -> str:
    """`names` says what to call each seat."""
    match event:
        case events.RecipeSettled(seat, recipe):
            return f"{names[seat]}'s recipe for this game is {write_recipe(recipe)}."
        case events.AuxiliarySettled(seat):
            if seat is None:
                return "Both players accepted their Auxiliary dice."
            return f"{names[seat]} declined, so nobody plays an Auxiliary die."
        case events.ReserveChosen(seat, added):
            return f"{names[seat]} brought in {added or 'nothing'} from reserve."
        case events.SizesChosen(seat):
            return f"{names[seat]} chose dice for the round."
        case events.Decided(seat):
            return f"{names[seat]} made a choice."
        case events.RingSet(ring):
            return f"{listed(names[seat] for seat in ring)} entered the ring."
        case events.BroughtIn(seat, button):
            return f"{names[seat]} brought in {button}."
        case events.RoundBegan(number, rows):
            rolled = ((name, row) for name, row in zip(names, rows, strict=True) if row)
            rolls = (f"{name} rolled {_rolls(row)}." for name, row in rolled)
            return " ".join([f"Round {number}.", *rolls])
        case events.InitiativeWon(seat, tossed):
            how = "won the toss for" if tossed else "won"
            return f"{names[seat]} {how} the initiative."
        case events.InitiativeTied():
            return "The opening rolls tied exactly."
        case events.InitiativeKept(seat):
            return f"{names[seat]} kept the initiative."
        case events.Turned(seat, die, value, skill):
            return _turn(names[seat], die, value, skill)
        case events.Declined(seat):
            return f"{names[seat]} let the initiative stand."
        case events.Attacked(seat, defender, kind, attackers, targets, sure):
            return (
                f"{names[seat]} {'took' if sure else 'went for'} {_showing(targets)}"
                f"{_of(defender, names)} with a {kind} attack from {_showing(attackers)}."
            )
        case events.Tripped(_, attacker, target, captured):
            result = f"{attacker.value} against {target.value}"
            if captured:
                return f"The Trip took the {die_name(target)}, {result}."
            return f"The Trip failed, {result}."
        case events.Teleported(seat, defender, given, taken):
            got = _showing((taken,)) + _of(defender, names)
            return f"{names[seat]} swapped {_showing((given,))} for {got}."
        case events.Changed(seat, before, after, skill):
            return _change(names[seat], before, after, skill)
        case events.Stayed(seat, die, skill):
            return _because(f"{names[seat]}'s {_shape(die)} stayed at {die.value}", skill)
        case events.ExtraTurn(seat, skill):
            return _because(f"{names[seat]} earned an extra turn", skill)
        case events.Rerolled(seat, die, was, skill):
            return _because(_reroll(names[seat], die, was, skill), skill)
        case events.Punked(seat, defender):
            return f"{names[seat]} punked {names[defender]}."
        case events.Tagged(seat, other, dice, target):
            return (
                f"{names[seat]} tagged in for {names[other]}, "
                f"matching {_showing((target,))} with {_showing(dice)}."
            )
        case events.Regained(seat, die):
            return f"{names[seat]} regained {a(die_name(die))}, and rolled {_face(die)}."
        case events.Rested(seat):
            return f"{names[seat]} rerolled a die."
        case events.Reshuffled():
            return "After two passes, every die was rerolled."
        case events.RefereeOut(seat):
            return f"{names[seat]}, the referee, was knocked out. Anyone may now attack anyone."
        case events.SteppedIn(seat):
            return f"{names[seat]} stepped into the ring."
        case events.Pinned(seat):
            return f"{names[seat]} was pinned."
        case events.KnockedOut(seat, button):
            fighter = f"{names[seat]}'s {button}" if button else names[seat]
            return f"{fighter} was knocked out."
        case events.Stalled(turns):
            return f"The limit of {turns} turns was reached." if turns else "Everyone passed."
        case events.Resigned(seat, timed_out):
            return f"{names[seat]} {'ran out of time' if timed_out else 'resigned'}."
        case events.Passed(seat):
            return f"{names[seat]} passed."
        case events.Surrendered(seat):
            return f"{names[seat]} surrendered the round."
        case events.RoundEnded(number, winners, scores):
            tally = "" if scores is None else f", {' to '.join(map(points, _best_first(scores)))}"
            if not winners:
                return f"Round {number} was a draw{tally}."
            return f"{listed(names[seat] for seat in winners)} won round {number}{tally}."
        case events.GameEnded(winners, wins, team, forfeit):
            if team is None:
                return "The game ended in a draw."
            if forfeit or len(wins) > 2:
                return f"{listed(names[seat] for seat in winners)} won the game."
            # A side that needed fewer rounds can win with fewer, so its own count must lead.
            others = _best_first([*wins[:team], *wins[team + 1 :]])
            tally = " to ".join(map(str, [wins[team], *others]))
            return f"{listed(names[seat] for seat in winners)} won the game, {tally}."
        case _:
            assert_never(event)


def _of(defender: int, names: Sequence[str]) -> str:
    """Whose die it was, if that is not obvious."""
    return f" of {names[defender]}'s" if len(names) > 2 else ""


def _best_first(numbers: Sequence[int]) -> list[int]:
    return sorted(numbers, reverse=True)


def _because(what: str, skill: str) -> str:
    return f"{what}: {skill}." if skill else f"{what}."


def _shape(die: Die) -> str:
    if die.wild:
        return "Wildcard"
    halves = "+".join(f"d{size}" for size in die.sides)
    return f"twin {halves}" if len(die.sides) > 1 else halves


def _face(die: Die) -> str:
    """A card goes by its name. An Ace has no number, because it has two."""
    if not die.wild or die.value not in wildcard.NAMES:
        return str(die.value)
    card = a(wildcard.NAMES[die.value])
    return card if die.value == wildcard.ACE else f"{card} ({die.value})"


def _turn(owner: str, die: Die, value: int, skill: str) -> str:
    way = "down" if value < die.value else "up"
    turned = f"{owner} turned {a(die_name(die))} {way} from {die.value} to {value}"
    is_own_doing = way == "down" and skill in die_name(die)
    return _because(turned, "" if is_own_doing else skill)


def _change(owner: str, before: Die, after: Row, skill: str) -> str:
    subject = f"{owner}'s {_shape(before)}"
    if not after:
        return _because(f"{subject} left play", skill)
    if len(after) > 1:
        return _because(f"{subject} split into {listed(a(die_name(die)) for die in after)}", skill)
    (die,) = after
    gained = [each.name for each in skills_of(die) if not each.on(before)]
    lost = [each.name for each in skills_of(before) if not each.on(die)]
    if _shape(die) == _shape(before) and bool(gained) != bool(lost):
        what = f"{subject} {'gained' if gained else 'lost'} {listed(gained or lost)}"
        return _because(what, "" if (gained or lost) == [skill] else skill)
    is_resized = len(die.sides) == len(before.sides) and die.wild == before.wild
    if is_resized and die.size != before.size and not gained and not lost:
        way = "grew" if die.size > before.size else "shrank"
        sides = "+".join(map(str, die.sides))
        return _because(f"{subject} {way} to {sides} side{'s' * (sides != '1')}", skill)
    if die_name(die) == die_name(before):  # only a swing letter or options can tell them apart
        return _because(f"{subject} became a ({die.form})", skill)
    return _because(f"{subject} became {a(die_name(die))}", skill)


def _reroll(owner: str, die: Die, was: int | None, skill: str) -> str:
    # With no skill to explain it, the die is the mover's own and needs no introduction.
    subject = f"{owner}'s" if skill else "The"
    if die.wild:
        return f"{subject} {'new ' * (was is None)}{die_name(die)} drew {_face(die)}"
    if was is None:
        return f"{subject} new {die_name(die)} rolled {die.value}"
    if was == die.value:
        return f"{subject} {die_name(die)} rerolled to {die.value} again"
    return f"{subject} {die_name(die)} rerolled from {was} to {die.value}"


def _showing(dice: Row) -> str:
    return listed(f"{a(die_name(die))} showing {_face(die)}" for die in dice)


def _rolls(dice: Row) -> str:
    return listed(f"{_face(die)} on {a(die_name(die))}" for die in dice)
