"""Events as plain sentences. They are made at display, so better wording reaches old games."""

from collections.abc import Sequence
from typing import assert_never

from buttonmen import events
from buttonmen.dice import Die, Row
from buttonmen.questions import skills_of
from buttonmen.words import listed, points


def die_name(die: Die) -> str:
    """`d8`, `Poison d12`, `twin d4+d6`."""
    twin = ["twin"] if len(die.sides) > 1 else []
    shape = "+".join(f"d{size}" for size in die.sides)
    return " ".join([*(skill.name for skill in skills_of(die)), *twin, shape])


def narrate(event: events.Event, names: Sequence[str]) -> str:
    """`names` says what to call each seat."""
    match event:
        case events.SizesChosen(seat):
            return f"{names[seat]} chose dice sizes."
        case events.RoundBegan(number, rows):
            rolls = (f"{name} rolled {_rolls(row)}." for name, row in zip(names, rows, strict=True))
            return " ".join([f"Round {number}.", *rolls])
        case events.InitiativeWon(seat, tossed):
            how = "won the toss for" if tossed else "won"
            return f"{names[seat]} {how} the initiative."
        case events.InitiativeTied():
            return "The opening rolls tied exactly."
        case events.TurnedDown(seat, die, value, _):
            return f"{names[seat]} turned a {die_name(die)} down from {die.value} to {value}."
        case events.Declined(seat):
            return f"{names[seat]} let the initiative stand."
        case events.Attacked(seat, _, kind, attackers, targets):
            return (
                f"{names[seat]} took {_showing(targets)} "
                f"with a {kind} attack from {_showing(attackers)}."
            )
        case events.Rerolled(_, before, after):
            if before.value == after.value:
                return f"The {die_name(after)} rerolled to {after.value} again."
            return f"The {die_name(after)} rerolled from {before.value} to {after.value}."
        case events.Passed(seat):
            return f"{names[seat]} passed."
        case events.Surrendered(seat):
            return f"{names[seat]} surrendered the round."
        case events.RoundEnded(number, winners, scores):
            tally = "" if scores is None else f", {' to '.join(map(points, _best_first(scores)))}"
            if not winners:
                return f"Round {number} was a draw{tally}."
            return f"{listed(names[seat] for seat in winners)} won round {number}{tally}."
        case events.GameEnded(winners, wins, team):
            if team is None:
                return "The game ended in a draw."
            # A side that needed fewer rounds can win with fewer, so its own count must lead.
            others = _best_first([*wins[:team], *wins[team + 1 :]])
            tally = " to ".join(map(str, [wins[team], *others]))
            return f"{listed(names[seat] for seat in winners)} won the game, {tally}."
        case _:
            assert_never(event)


def _best_first(numbers: Sequence[int]) -> list[int]:
    return sorted(numbers, reverse=True)


def _showing(dice: Row) -> str:
    return listed(f"a {die_name(die)} showing {die.value}" for die in dice)


def _rolls(dice: Row) -> str:
    return listed(f"{die.value} on a {die_name(die)}" for die in dice)
