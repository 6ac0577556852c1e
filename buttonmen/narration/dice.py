"""Dice in words: what one is called, what it shows and what became of it."""

from buttonmen import wildcard
from buttonmen.dice import Die, Row
from buttonmen.questions import skills_of
from buttonmen.words import a, listed


def die_name(die: Die) -> str:
    """`d8`, `Poison d12`, `twin d4+d6`."""
    return " ".join([*(skill.name for skill in skills_of(die)), shape(die)])


def because(what: str, skill: str) -> str:
    return f"{what}: {skill}." if skill else f"{what}."


def shape(die: Die) -> str:
    if die.wild:
        return "Wildcard"
    halves = "+".join(f"d{size}" for size in die.sides)
    return f"twin {halves}" if len(die.sides) > 1 else halves


def face(die: Die) -> str:
    """A card goes by its name. An Ace has no number, because it has two."""
    if not die.wild or die.value not in wildcard.NAMES:
        return str(die.value)
    card = a(wildcard.NAMES[die.value])
    return card if die.value == wildcard.ACE else f"{card} ({die.value})"


def turning(owner: str, die: Die, value: int, skill: str) -> str:
    way = "down" if value < die.value else "up"
    turned = f"{owner} turned {a(die_name(die))} {way} from {die.value} to {value}"
    is_own_doing = way == "down" and skill in die_name(die)
    return because(turned, "" if is_own_doing else skill)


def change(owner: str, before: Die, after: Row, skill: str) -> str:
    subject = f"{owner}'s {shape(before)}"
    if not after:
        return because(f"{subject} left play", skill)
    if len(after) > 1:
        return because(f"{subject} split into {listed(a(die_name(die)) for die in after)}", skill)
    (die,) = after
    gained = [each.name for each in skills_of(die) if not each.on(before)]
    lost = [each.name for each in skills_of(before) if not each.on(die)]
    if shape(die) == shape(before) and bool(gained) != bool(lost):
        what = f"{subject} {'gained' if gained else 'lost'} {listed(gained or lost)}"
        return because(what, "" if (gained or lost) == [skill] else skill)
    is_resized = len(die.sides) == len(before.sides) and die.wild == before.wild
    if is_resized and die.size != before.size and not gained and not lost:
        way = "grew" if die.size > before.size else "shrank"
        sides = "+".join(map(str, die.sides))
        return because(f"{subject} {way} to {sides} side{'s' * (sides != '1')}", skill)
    if die_name(die) == die_name(before):  # only a swing letter or options can tell them apart
        return because(f"{subject} became a ({die.form})", skill)
    return because(f"{subject} became {a(die_name(die))}", skill)


def reroll(owner: str, die: Die, was: int | None, skill: str) -> str:
    # With no skill to explain it, the die is the mover's own and needs no introduction.
    subject = f"{owner}'s" if skill else "The"
    if die.wild:
        return f"{subject} {'new ' * (was is None)}{die_name(die)} drew {face(die)}"
    if was is None:
        return f"{subject} new {die_name(die)} rolled {die.value}"
    if was == die.value:
        return f"{subject} {die_name(die)} rerolled to {die.value} again"
    return f"{subject} {die_name(die)} rerolled from {was} to {die.value}"


def showing(dice: Row, owner: str = "") -> str:
    each = [f"{die_name(die)} showing {face(die)}" for die in dice]
    return f"{owner}'s {listed(each)}" if owner else listed(map(a, each))


def rolls(dice: Row) -> str:
    return listed(f"{face(die)} on {a(die_name(die))}" for die in dice)
