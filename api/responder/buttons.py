"""The loadButtonData and loadButtonSetData calls, and the protocol's names for buttons.

Buttons that cannot be played through the protocol are left out.
"""

import re
from functools import lru_cache
from itertools import groupby
from typing import Literal

from django.db.models import Q

from accounts.models import Player
from api.responder import placeholder_buttons, skills_and_die_types
from api.responder.arguments import Arguments, ButtonName
from api.responder.caller_and_reply import USE_V1_HINT, Caller, Json, Reply, as_php_array
from buttonmen import parse_recipe
from buttonmen.catalogue import fold, playability
from buttonmen.dice import Recipe
from buttonmen.specials import SPECIALS
from buttonmen.specials.random_recipes import GENERATORS
from games.errors import Refused
from games.models import Button, ButtonCopy, ButtonSet, Game, Seat
from games.models.buttons import (
    EXTRA_SKILLS,
    EXTRA_SPECIALS,
    EXTRA_TWIN,
    MAX_NAME_LENGTH,
    ButtonQuerySet,
)
from infra.prepared import Param, PreparedQuery

NEVER_DRAWN_TAG = "exclude_from_random"
# Clients that pick from the list skip a button with this flag.
_NOT_CHOOSABLE = {"hasUnimplementedSkill": True}

# Clients know the random recipes by these names.
_GENERATORS_SET = "RandomBM"
_GENERATOR_NAMES = {
    each.key: _GENERATORS_SET + each.key.removeprefix("random-").title() for each in GENERATORS
}
_GENERATORS_BY_NAME = {fold(name): key for key, name in _GENERATOR_NAMES.items()}


class ButtonDataArguments(Arguments, frozen=True):
    button_name: ButtonName | None = None
    button_set: ButtonName | None = None
    tag_array: dict[str, Literal["true", "false"] | bool] = {}


class SetDataArguments(Arguments, frozen=True):
    button_set: ButtonName | None = None


def choosable() -> ButtonQuerySet:
    """Return the buttons that a protocol client may choose."""
    return Button.objects.playable().without_extra_skills().select_related("set")


_BY_NAME = PreparedQuery(lambda: choosable().filter(folded_name=Param("name")))


def get_by_name(name: str) -> Button:
    """Return the button that may be chosen by this name, or raise `Refused`."""
    is_named = Q(folded_name=fold(name))
    if generator := _GENERATORS_BY_NAME.get(fold(name)):
        is_named |= Q(special=generator)
        button = choosable().filter(is_named).first()
    else:
        button = _BY_NAME.first(name=fold(name))
    if button:
        return button
    if placeholder := placeholder_buttons.find_by_name(name):
        raise Refused(f"{placeholder} cannot be chosen. {placeholder.description}")
    if Button.objects.playable().filter(is_named).exists():
        raise Refused(f"{name} has a skill that this protocol lacks. {USE_V1_HINT}")
    raise Refused(f"There is no button called {name!r} that can be played here.")


def protocol_name(button: Button | ButtonCopy) -> str:
    """Return the name by which clients know this button."""
    if button.is_workshop:  # its own name may be that of a different button in the catalogue
        return placeholder_buttons.WORKSHOP.name
    return _GENERATOR_NAMES.get(button.special, button.name)


def alphanumeric(name: str) -> str:
    """Return only the letters and digits of a name, as used in file names and skill names."""
    return re.sub("[^A-Za-z0-9]", "", name)


def art_filename(button: Button | ButtonCopy) -> str:
    return f"{alphanumeric(protocol_name(button)).lower() or 'button'}.png"


def find_by_art_filename(stem: str) -> Button | None:
    """Return the button whose `art_filename` has this stem, or None.

    This needs no login, so the search is done in the database.
    """
    if not re.fullmatch(f"[a-z0-9]{{1,{MAX_NAME_LENGTH}}}", stem):
        return None
    gap = "[^A-Za-z0-9]*"
    fits = Q(name__iregex=f"^{gap}{gap.join(stem)}{gap}$")
    if stem == "button":
        fits |= Q(name__regex=f"^{gap}$")
    if generator := _GENERATORS_BY_NAME.get(stem):
        fits |= Q(special=generator)
    found = [*choosable().filter(fits), *placeholder_buttons.ALL]
    return next((each for each in found if art_filename(each) == f"{stem}.png"), None)


def parsed_recipe(button: Button | ButtonCopy) -> Recipe:
    return parse_recipe(button.recipe) if button.recipe else ()


def button_data(caller: Caller, args: ButtonDataArguments) -> Reply:
    """Handle loadButtonData: return one button in detail, or the buttons of one set or all."""
    if args.button_name is not None:
        entries = [_look_up(args.button_name, caller.player)]
    else:
        entries = [_entry(button) for button in _buttons_in_set(args.button_set)]
        if args.button_set is None:
            entries += [
                _entry(button) | _NOT_CHOOSABLE for button in _unchoosable_buttons(caller.player)
            ]
    for tag, wanted in args.tag_array.items():
        # Only the string excludes. The boolean asks for the tag, just as true does.
        entries = [each for each in entries if (tag in each["tags"]) == (wanted != "false")]
    if not entries:
        raise Refused("No button fits that.")
    return Reply(entries, "Here are the buttons.")


def _look_up(name: str, player: Player) -> Json:
    """Return the detailed entry for a button, even one that only the player's games still name."""
    try:
        return _detailed_entry(get_by_name(name))
    except Refused:
        for button in _unchoosable_buttons(player):
            if fold(protocol_name(button)) == fold(name):
                return _detailed_entry(button) | _NOT_CHOOSABLE
        raise


def _unchoosable_buttons(player: Player) -> list[Button]:
    """Return the buttons that the player's games may name, but that nobody may choose.

    Those are the placeholders, and buttons that have left the list since they were chosen.
    """
    games = Game.objects.of(player).filter(status__in=Game.UNDER_WAY)
    seats = Seat.objects.filter(game__in=games).only("stored_buttons")
    copies = {copy.name: copy for seat in seats if (copy := seat.button) and not copy.is_workshop}
    listed = set(choosable().filter(name__in=copies).values_list("name", flat=True))
    gone = (
        copy
        for name, copy in copies.items()
        if name not in listed and _has_only_protocol_skills(copy)
    )
    return [*map(placeholder_buttons.for_copy, gone), *placeholder_buttons.ALL]


def _has_only_protocol_skills(copy: ButtonCopy) -> bool:
    """Return True if the protocol has all of the button's skills and dice, and its special."""
    skills = playability.skill_names(copy.recipe)
    return (
        set(EXTRA_SKILLS).isdisjoint(skills)
        and copy.special not in EXTRA_SPECIALS
        and not re.search(EXTRA_TWIN, copy.recipe)
    )


def set_data(caller: Caller, args: SetDataArguments) -> Reply:
    """Handle loadButtonSetData: return a summary of each set, or one set with its buttons."""
    entries = (_entry(button) for button in _buttons_in_set(args.button_set))
    sets = []
    for name, group in groupby(entries, lambda entry: entry["buttonSet"]):
        members = list(group)
        summary = {
            "setName": name,
            "numberOfButtons": len(members),
            "dieSkills": sorted({skill for each in members for skill in each["dieSkills"]}),
            "dieTypes": sorted({kind for each in members for kind in each["dieTypes"]}),
            "onlyHasUnimplementedButtons": False,
        }
        sets.append(summary if args.button_set is None else summary | {"buttons": members})
    if not sets:
        raise Refused("No set of that name has a button that can be played here.")
    return Reply(sets, "Here are the sets.")


def _buttons_in_set(name: str | None) -> list[Button]:
    """Return the choosable buttons of the named set, or of every set if `name` is None."""
    buttons = choosable()
    if name is not None and fold(name) == fold(_GENERATORS_SET):
        buttons = buttons.filter(special__in=_GENERATOR_NAMES)
    elif name is not None:
        buttons = buttons.filter(set__folded_name=fold(name))
    return sorted(buttons, key=lambda button: (fold(_set_name(button.set)), button.folded_name))


def _set_name(button_set: ButtonSet | None) -> str:
    """Return the name by which clients know this set."""
    assert button_set, "Nothing in a workshop is offered."
    return _GENERATORS_SET if button_set.holds_generators else button_set.name


def _entry(button: Button) -> Json:
    """Return the protocol's JSON for a button in a list."""
    return {
        "buttonId": button.pk,
        "buttonName": protocol_name(button),
        "buttonSet": _set_name(button.set),
        "recipe": button.recipe,
        **_skills_and_types(parsed_recipe(button)),
        "hasUnimplementedSkill": False,
        "isTournamentLegal": button.tournament_legal,
        "artFilename": art_filename(button),
        "tags": [] if button.in_random_draws else [NEVER_DRAWN_TAG],
    }


@lru_cache(maxsize=1024)
def _skills_and_types(dice: Recipe) -> Json:
    return {
        "dieSkills": skills_and_die_types.skill_names(dice),
        "dieTypes": skills_and_die_types.type_names(dice),
    }


def _detailed_entry(button: Button) -> Json:
    """Return a button's JSON with help on its skills and special, and its description."""
    entry = _entry(button)
    return entry | {
        "dieSkills": as_php_array(skills_and_die_types.skills_info(tuple(entry["dieSkills"]))),
        "dieTypes": as_php_array(
            {name: skills_and_die_types.DIE_TYPES[name] for name in entry["dieTypes"]}
        ),
        "flavorText": button.description or button.line or None,
        "specialText": SPECIALS[button.special].help if button.special else None,
    }
