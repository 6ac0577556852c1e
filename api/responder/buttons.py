"""The catalogue, less the buttons that cannot be played through the protocol."""

import re
from functools import lru_cache
from itertools import groupby
from typing import Literal

from django.db.models import Q

from accounts.models import Player
from api.responder import glossary, stand_ins
from api.responder.arguments import Arguments, ButtonName
from api.responder.wire import OUR_OWN_API, Caller, Json, Reply, as_map
from buttonmen import parse_recipe
from buttonmen.catalogue import fold, needs
from buttonmen.dice import Recipe
from buttonmen.specials import SPECIALS
from buttonmen.specials.generators import GENERATORS
from games.errors import Refused
from games.models import Button, ButtonCopy, ButtonSet, Game, Seat
from games.models.buttons import EXTRA_SKILLS, LONGEST_NAME, ButtonQuerySet
from games.models.statements import Blank, Reading

NEVER_DRAWN = "exclude_from_random"
# Clients that pick from the list pass over a button with this mark.
_NOT_ON_OFFER = {"hasUnimplementedSkill": True}

# Clients know the random recipes by these names.
_GENERATORS_SET = "RandomBM"
_GENERATOR_NAMES = {
    each.key: _GENERATORS_SET + each.key.removeprefix("random-").title() for each in GENERATORS
}
_GENERATORS_BY_NAME = {fold(name): key for key, name in _GENERATOR_NAMES.items()}


class ButtonQuery(Arguments, frozen=True):
    button_name: ButtonName | None = None
    button_set: ButtonName | None = None
    tag_array: dict[str, Literal["true", "false"] | bool] = {}


class SetQuery(Arguments, frozen=True):
    button_set: ButtonName | None = None


def offered() -> ButtonQuerySet:
    return Button.objects.playable().without_extra_skills().select_related("set")


_BY_NAME = Reading(lambda: offered().filter(folded_name=Blank("name")))


def named(name: str) -> Button:
    """Return the button that may be chosen by this name, or raise `Refused`."""
    is_named = Q(folded_name=fold(name))
    if generator := _GENERATORS_BY_NAME.get(fold(name)):
        is_named |= Q(special=generator)
        button = offered().filter(is_named).first()
    else:
        button = _BY_NAME.first(name=fold(name))
    if button:
        return button
    if stand_in := stand_ins.named(name):
        raise Refused(f"{stand_in} cannot be chosen. {stand_in.description}")
    if Button.objects.playable().filter(is_named).exists():
        raise Refused(f"{name} has a skill that this protocol lacks. {OUR_OWN_API}")
    raise Refused(f"There is no button called {name!r} that can be played here.")


def name_of(button: Button | ButtonCopy) -> str:
    if button.is_workshop:  # its own name may be that of a different button in the catalogue
        return stand_ins.WORKSHOP.name
    return _GENERATOR_NAMES.get(button.special, button.name)


def bare(name: str) -> str:
    """A name as it stands in a file's name, or in that of a button's skill."""
    return re.sub("[^A-Za-z0-9]", "", name)


def art_of(button: Button | ButtonCopy) -> str:
    return f"{bare(name_of(button)).lower() or 'button'}.png"


def with_art(stem: str) -> Button | None:
    """The other way round. Anyone may ask, so the database does the looking."""
    if not re.fullmatch(f"[a-z0-9]{{1,{LONGEST_NAME}}}", stem):
        return None
    gap = "[^A-Za-z0-9]*"
    fits = Q(name__iregex=f"^{gap}{gap.join(stem)}{gap}$")
    if stem == "button":
        fits |= Q(name__regex=f"^{gap}$")
    if generator := _GENERATORS_BY_NAME.get(stem):
        fits |= Q(special=generator)
    found = [*offered().filter(fits), *stand_ins.ALL]
    return next((each for each in found if art_of(each) == f"{stem}.png"), None)


def dice_of(button: Button | ButtonCopy) -> Recipe:
    return parse_recipe(button.recipe) if button.recipe else ()


def button_data(caller: Caller, asked: ButtonQuery) -> Reply:
    if asked.button_name is not None:
        entries = [_look_up(asked.button_name, caller.player)]
    else:
        entries = [_entry(button) for button in _of_set(asked.button_set)]
        if asked.button_set is None:
            entries += [_entry(button) | _NOT_ON_OFFER for button in _unlisted(caller.player)]
    for tag, wanted in asked.tag_array.items():
        # Only the string excludes. The boolean asks for the tag, just as true does.
        entries = [each for each in entries if (tag in each["tags"]) == (wanted != "false")]
    if not entries:
        raise Refused("No button fits that.")
    return Reply(entries, "Here are the buttons.")


def _look_up(name: str, player: Player) -> Json:
    try:
        return _in_full(named(name))
    except Refused:
        for button in _unlisted(player):
            if fold(name_of(button)) == fold(name):
                return _in_full(button) | _NOT_ON_OFFER
        raise


def _unlisted(player: Player) -> list[Button]:
    """Return what the player's games may name, but nobody may choose.

    Those are the stand-ins, and buttons that have been renamed or retired since they sat down.
    """
    games = Game.objects.of(player).filter(status__in=Game.UNDER_WAY)
    seats = Seat.objects.filter(game__in=games).only("stored_buttons")
    copies = {copy.name: copy for seat in seats if (copy := seat.button) and not copy.is_workshop}
    listed = set(Button.objects.playable().filter(name__in=copies).values_list("name", flat=True))
    gone = (copy for name, copy in copies.items() if name not in listed and _is_known(copy))
    return [*map(stand_ins.for_copy, gone), *stand_ins.ALL]


def _is_known(copy: ButtonCopy) -> bool:
    """Return True if the protocol has all of its skills."""
    return set(EXTRA_SKILLS).isdisjoint(needs.skill_names(copy.recipe))


def set_data(caller: Caller, asked: SetQuery) -> Reply:
    entries = (_entry(button) for button in _of_set(asked.button_set))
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
        sets.append(summary if asked.button_set is None else summary | {"buttons": members})
    if not sets:
        raise Refused("No set of that name has a button that can be played here.")
    return Reply(sets, "Here are the sets.")


def _of_set(name: str | None) -> list[Button]:
    """With no name, of every set."""
    buttons = offered()
    if name is not None and fold(name) == fold(_GENERATORS_SET):
        buttons = buttons.filter(special__in=_GENERATOR_NAMES)
    elif name is not None:
        buttons = buttons.filter(set__folded_name=fold(name))
    return sorted(buttons, key=lambda button: (fold(_set_name(button.set)), button.folded_name))


def _set_name(button_set: ButtonSet | None) -> str:
    assert button_set, "Nothing in a workshop is offered."
    return _GENERATORS_SET if button_set.holds_generators else button_set.name


def _entry(button: Button) -> Json:
    return {
        "buttonId": button.pk,
        "buttonName": name_of(button),
        "buttonSet": _set_name(button.set),
        "recipe": button.recipe,
        **_kit(dice_of(button)),
        "hasUnimplementedSkill": False,
        "isTournamentLegal": button.tournament_legal,
        "artFilename": art_of(button),
        "tags": [] if button.in_random_draws else [NEVER_DRAWN],
    }


@lru_cache(maxsize=1024)
def _kit(dice: Recipe) -> Json:
    return {"dieSkills": glossary.skill_names(dice), "dieTypes": glossary.type_names(dice)}


def _in_full(button: Button) -> Json:
    entry = _entry(button)
    return entry | {
        "dieSkills": as_map(glossary.skills_info(tuple(entry["dieSkills"]))),
        "dieTypes": as_map({name: glossary.DIE_TYPES[name] for name in entry["dieTypes"]}),
        "flavorText": button.description or None,
        "specialText": SPECIALS[button.special].help if button.special else None,
    }
