"""The loadDieSkillsData and loadDieTypesData calls: the protocol's names, with our help text."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from api.responder.arguments import Arguments
from api.responder.caller_and_reply import Caller, Json, Reply, as_php_array
from buttonmen import order, wildcard
from buttonmen.dice import SWING_SIZES, DieRecipe
from buttonmen.skill_definition import Skill
from games.models.buttons import EXTRA_SKILLS

WILDCARD = "Wildcard"


def _protocol_name(skill: Skill) -> str:
    return skill.name.title().replace(" ", "")


def _swing_die_type(letter: str) -> Json:
    least, most = SWING_SIZES[letter][0], SWING_SIZES[letter][-1]
    help = f"Its owner chooses its size, from {least} to {most}. All their {letter} dice match."
    return {"code": letter, "swingMin": least, "swingMax": most, "description": help}


_SKILLS = {_protocol_name(each): each for each in order.ALL_SKILLS if each.name not in EXTRA_SKILLS}
SKILL_NAMES = {skill.code: name for name, skill in _SKILLS.items()}

DIE_TYPES: dict[str, Json] = {
    WILDCARD: {"code": wildcard.LETTER, "description": wildcard.HELP},
    **{f"{letter} Swing": _swing_die_type(letter) for letter in SWING_SIZES},
    "Twin": {"code": ",", "description": "Two dice that are rolled and counted as one."},
    "Option": {"code": "/", "description": "Its owner chooses one of its two sizes."},
}


def skill_names(dice: Iterable[DieRecipe]) -> list[str]:
    """Return the protocol's names for the skills on these dice, sorted."""
    return sorted({SKILL_NAMES[code] for die in dice for code in die.skills})


def type_names(dice: Iterable[DieRecipe]) -> list[str]:
    """Return the protocol's names for the types of these dice, such as "Twin" or "X Swing"."""
    found = []
    for die in dice:
        found += ["Twin"] * (len(die.halves) == 2) + ["Option"] * bool(die.options)
        found += [f"{die.letter} Swing"] * bool(die.letter) + [WILDCARD] * die.wild
    return list(dict.fromkeys(found))


@lru_cache(maxsize=1024)
def skills_info(names: tuple[str, ...]) -> Json:
    """Return each named skill's code, description, and notes on interactions with the others."""
    return {
        name: {
            "code": _SKILLS[name].code,
            "description": _SKILLS[name].help,
            "interacts": as_php_array(_interaction_notes(_SKILLS[name], names)),
        }
        for name in names
    }


def _interaction_notes(skill: Skill, others: Collection[str]) -> dict[str, str]:
    """Return the skill's notes that mention each of the other skills, by that one's name."""
    found = {
        name: " ".join(note for note in skill.notes if re.search(rf"\b{other.name}\b", note))
        for name, other in _SKILLS.items()
        if name in others and other is not skill
    }
    return {name: notes for name, notes in found.items() if notes}


def die_skills(caller: Caller, args: Arguments) -> Reply:
    """Handle loadDieSkillsData: describe every skill, by its code."""
    skills = {
        info["code"]: {
            "name": name,
            "description": info["description"],
            "interacts": info["interacts"],
        }
        for name, info in skills_info(tuple(_SKILLS)).items()
    }
    return Reply(skills, "Here are the skills.")


def die_types(caller: Caller, args: Arguments) -> Reply:
    """Handle loadDieTypesData: describe every type of die, by its code."""
    types = {
        _bracketed(info["code"]): {"name": name, "description": info["description"]}
        for name, info in DIE_TYPES.items()
    }
    return Reply(types, "Here are the kinds of die.")


def _bracketed(code: str) -> str:
    return f"({code})" if code.isalpha() else f"( {code} )"
