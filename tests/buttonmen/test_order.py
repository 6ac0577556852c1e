"""A rule that is written but missing from `order` would silently never act."""

import importlib
import pkgutil
from dataclasses import fields

import pytest

from buttonmen import order, skills
from buttonmen.attack_kinds.base import AttackKind
from buttonmen.move_interfaces import InitiativeReaction, Manoeuvre, Preparation
from buttonmen.questions import Asker
from buttonmen.skill_definition import Hook, Skill


def defined(kind):
    """Every instance of `kind` that a skill's module holds."""
    names = (each.name for each in pkgutil.iter_modules(skills.__path__, "buttonmen.skills."))
    modules = map(importlib.import_module, names)
    return {value for each in modules for value in vars(each).values() if isinstance(value, kind)}


def test_every_skill_is_listed_under_a_code_of_its_own():
    assert defined(Skill) == set(order.ALL_SKILLS)
    assert len({skill.code for skill in order.ALL_SKILLS}) == len(order.ALL_SKILLS)


def test_every_hook_has_a_row_in_a_table():
    tables = [
        *vars(order).values(),
        *(getattr(by, each.name) for by in (order.REROLL, order.VALUES) for each in fields(by)),
    ]
    rows = [row for table in tables if isinstance(table, tuple) for row in table]
    hooks = {hook for skill in defined(Skill) for hook in skill.hooks}
    assert {row for row in rows if isinstance(row, Hook)} == hooks


@pytest.mark.parametrize(
    ("base", "table"),
    [
        (AttackKind, order.ATTACKS),
        (Asker, order.ASKERS.values()),
        (Preparation, order.PREPARATIONS),
        (InitiativeReaction, order.REACTIONS),
        (Manoeuvre, order.MANOEUVRES),
    ],
)
def test_every_attack_or_other_move_that_a_skill_brings_is_in_its_table(base, table):
    own = (each for each in defined(type) if each.__module__.startswith("buttonmen.skills."))
    assert set() < {each for each in own if issubclass(each, base)} <= set(map(type, table))
