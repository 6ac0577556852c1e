"""The pinned files say what pyproject.toml declares."""

import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = {
    "requirements.txt": PROJECT["dependencies"],
    "requirements-dev.txt": PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"],
}


def applies(requirement, extras=()):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ["", *extras])


def pins(file):
    lines = [line for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]
    return {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in filter(applies, map(Requirement, lines))
    }


def with_dependencies(requirements, found):
    for requirement in requirements:
        if requirement not in found:
            found.add(requirement)
            needs = map(Requirement, metadata.requires(requirement.name) or [])
            with_dependencies([need for need in needs if applies(need, requirement.extras)], found)
    return found


@pytest.mark.parametrize("file", DECLARED)
def test_exactly_what_is_needed_is_pinned_at_a_version_that_fits(file):
    needed = with_dependencies(filter(applies, map(Requirement, DECLARED[file])), set())
    pinned = pins(file)
    assert set(pinned) == {canonicalize_name(need.name) for need in needed}
    assert [
        need for need in needed if pinned[canonicalize_name(need.name)] not in need.specifier
    ] == []


def test_the_tests_run_on_the_versions_that_the_site_does():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()
