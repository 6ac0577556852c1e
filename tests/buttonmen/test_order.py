"""A rule that is written but missing from `order` would silently never act."""

import importlib
import pkgutil
from collections import Counter

import pytest

from buttonmen import order, skills
from buttonmen.attacks.kind import AttackKind
from buttonmen.reactions import Reaction
from buttonmen.skills.skill import Hook, Skill


def defined(kind):
    """Every instance of `kind` that a skill's module holds."""
    names = (each.name for each in pkgutil.iter_modules(skills.__path__, "buttonmen.skills."))
    modules = map(importlib.import_module, names)
    return {value for each in modules for value in vars(each).values() if isinstance(value, kind)}


def test_every_skill_is_listed_under_a_code_of_its_own():
    assert defined(Skill) == set(order.SKILLS.values())


def test_every_hook_has_exactly_one_row_in_a_table():
    tables = (value for value in vars(order).values() if isinstance(value, tuple))
    rows = Counter(row for table in tables for row in table if isinstance(row, Hook))
    assert rows == {hook: 1 for skill in defined(Skill) for hook in skill.hooks}


@pytest.mark.parametrize(
    ("kind", "table"), [(AttackKind, order.ATTACKS), (Reaction, order.REACTIONS)]
)
def test_every_attack_and_reaction_that_a_skill_brings_is_in_its_table(kind, table):
    assert set() < defined(kind) <= set(table)
