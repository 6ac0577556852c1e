"""Dealing rounds between buttons that between them bring every skill and special into play."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from random import Random

from msgspec.structs import replace

from buttonmen import Button, Phase, Position, RandomChance, apply, order, random_action, start
from buttonmen.catalogue import shipped_sets
from buttonmen.dice import Recipe
from buttonmen.die_properties import in_play, skills_of
from buttonmen.recipes import parse_recipe
from buttonmen.skills.reserve import RESERVE
from buttonmen.specials import special_of

# Common skills that change a die or the turn as it attacks, which a search most needs to follow.
HARDEST_SKILLS = ("Berserk", "Konstant", "Mighty", "Morphing", "Time and Space", "Trip", "Weak")


@cache
def playable_buttons() -> tuple[Button, ...]:
    """Return every shipped button that can be played."""
    entries = (entry for each in shipped_sets() for entry in each.buttons if not entry.waits_for)
    return tuple(Button(entry.name, entry.recipe, entry.special) for entry in entries)


@cache
def buttons_by_feature() -> dict[str, list[Button]]:
    """Return the buttons that have each skill, and each special that acts in a round, by name."""
    found: dict[str, list[Button]] = {}
    for button in playable_buttons():
        recipe = in_play(parse_recipe(button.recipe)) if button.recipe else ()
        names = {skill.name for die in recipe for skill in skills_of(die)}
        if special_of(button).acts_in_round:
            names.add(special_of(button).title)
        for name in sorted(names):
            found.setdefault(name, []).append(button)
    return found


@cache
def buttons_with(*features: str) -> list[Button]:
    """Return the buttons that have any of these skills or specials."""
    return list(dict.fromkeys(each for name in features for each in buttons_by_feature()[name]))


def with_added_skills(button: Button, random: Random) -> Button:
    """Return the button with a random skill on one or two more dice, if that is a valid recipe."""
    recipe: Recipe = parse_recipe(button.recipe) if button.recipe else ()
    code = random.choice(sorted(order.SKILLS))
    places = random.sample(range(len(recipe)), min(len(recipe), random.randint(1, 2)))
    dice = [
        replace(die, skills=die.skills.replace(code, "").replace(RESERVE.code, "") + code)
        if at in places
        else die
        for at, die in enumerate(recipe)
    ]
    with suppress(ValueError):
        text = " ".join(map(str, dice))
        parse_recipe(text)
        return replace(button, recipe=text)
    return button


def opening(buttons: Sequence[Button], choices: Random, dice_seed: int) -> Position:
    """Return a duel's first position with the dice rolled, after random choices before the roll."""
    chance = RandomChance(dice_seed)
    position = start(buttons, chance).position
    while not position.phase.is_rolled and position.phase is not Phase.OVER:
        seat = position.to_act[0]
        position = apply(position, seat, random_action(position, seat, choices), chance).position
    return position
