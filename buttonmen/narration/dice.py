"""Dice in words: their names, their values and the changes to them."""

from buttonmen import wildcard
from buttonmen.dice import Die, Row
from buttonmen.die_properties import skills_of
from buttonmen.english import listed, with_article


def die_name(die: Die) -> str:
    """Return the die's skills and shape: `d8`, `Poison d12`, `twin d4+d6`."""
    return " ".join([*(skill.name for skill in skills_of(die)), shape_name(die)])


def with_cause(what: str, skill: str) -> str:
    """End the sentence, naming the skill that caused it if there is one."""
    return f"{what}: {skill}." if skill else f"{what}."


def shape_name(die: Die) -> str:
    """Return the die's name without its skills."""
    if die.wild:
        return "Wildcard"
    halves = "+".join(f"d{size}" for size in die.sides)
    return f"twin {halves}" if len(die.sides) > 1 else halves


def face_name(die: Die) -> str:
    """Return the value shown, or a card's name. An Ace has no number, because it has two."""
    if not die.wild or die.value not in wildcard.NAMES:
        return str(die.value)
    card = with_article(wildcard.NAMES[die.value])
    return card if die.value == wildcard.ACE else f"{card} ({die.value})"


def describe_turning(owner: str, die: Die, value: int, skill: str) -> str:
    """Return a sentence for a die that was turned to `value`."""
    way = "down" if value < die.value else "up"
    turned = f"{owner} turned {with_article(die_name(die))} {way} from {die.value} to {value}"
    is_own_doing = way == "down" and skill in die_name(die)
    return with_cause(turned, "" if is_own_doing else skill)


def describe_change(owner: str, before: Die, after: Row, skill: str) -> str:
    """Return a sentence for a die that a skill changed, split or removed."""
    subject = f"{owner}'s {shape_name(before)}"
    if not after:
        return with_cause(f"{subject} left play", skill)
    if len(after) > 1:
        return with_cause(
            f"{subject} split into {listed(with_article(die_name(die)) for die in after)}", skill
        )
    (die,) = after
    if die.halved and not before.halved:
        return with_cause(f"{subject} lost half its worth", skill)
    gained = [each.name for each in skills_of(die) if not each.on(before)]
    lost = [each.name for each in skills_of(before) if not each.on(die)]
    if shape_name(die) == shape_name(before) and bool(gained) != bool(lost):
        what = f"{subject} {'gained' if gained else 'lost'} {listed(gained or lost)}"
        return with_cause(what, "" if (gained or lost) == [skill] else skill)
    if (
        shape_name(die) == shape_name(before)
        and die.drawn_skill != before.drawn_skill
        and gained
        and lost
    ):
        return with_cause(f"{subject} lost {listed(lost)} and gained {listed(gained)}", skill)
    is_resized = len(die.sides) == len(before.sides) and die.wild == before.wild
    if is_resized and die.size != before.size and not gained and not lost:
        way = "grew" if die.size > before.size else "shrank"
        sides = "+".join(map(str, die.sides))
        return with_cause(f"{subject} {way} to {sides} side{'s' * (sides != '1')}", skill)
    if die_name(die) == die_name(before):  # only a swing letter or options can tell them apart
        return with_cause(f"{subject} became a ({die.form})", skill)
    return with_cause(f"{subject} became {with_article(die_name(die))}", skill)


def describe_reroll(owner: str, die: Die, was: int | None, skill: str) -> str:
    """Return a sentence for a reroll, without its full stop."""
    # With no skill to explain it, the die is the mover's own and needs no introduction.
    subject = f"{owner}'s" if skill else "The"
    if die.wild:
        return f"{subject} {'new ' * (was is None)}{die_name(die)} drew {face_name(die)}"
    if was is None:
        return f"{subject} new {die_name(die)} rolled {die.value}"
    if was == die.value:
        return f"{subject} {die_name(die)} rerolled to {die.value} again"
    return f"{subject} {die_name(die)} rerolled from {was} to {die.value}"


def describe_die(die: Die) -> str:
    """Return the die's name and value: `Poison d8 showing 5`."""
    return f"{die_name(die)} showing {face_name(die)}"


def describe_dice(dice: Row, owner: str = "") -> str:
    """Return a list such as `a d4 showing 2 and a d6 showing 3`."""
    each = [describe_die(die) for die in dice]
    return f"{owner}'s {listed(each)}" if owner else listed(map(with_article, each))


def describe_rolls(dice: Row) -> str:
    """Return a list such as `2 on a d4 and 3 on a d6`."""
    return listed(f"{face_name(die)} on {with_article(die_name(die))}" for die in dice)
