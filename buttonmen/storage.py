"""Converting positions, actions, events and draws to and from versioned JSON data."""

from typing import Any, TypeVar

import msgspec

from buttonmen.actions import Action
from buttonmen.events import Event
from buttonmen.position import Position, Rules
from buttonmen.randomness import Draw

FORMAT = 1

Stored = dict[str, Any]
T = TypeVar("T")


class _Events(msgspec.Struct):
    """A wrapper for speed: msgspec caches how to read a struct, but not a bare union."""

    events: tuple[Event, ...]


def dump(value: object) -> Stored:
    """Return the value as plain JSON data, with the format number."""
    return {"format": FORMAT, "data": msgspec.to_builtins(value, str_keys=True)}


def load(stored: Stored, kind: type[T]) -> T:
    """Read stored data as `kind`. Raise `ValueError` if it is damaged, or of another format."""
    return msgspec.convert(_data_of(stored), kind, str_keys=True)


def _data_of(stored: Stored) -> object:
    """Return the stored data, or raise `ValueError` if it is missing or of another format."""
    if not (isinstance(stored, dict) and "data" in stored):
        raise ValueError("This is not something that Button Men stored: it has no data.")
    if stored.get("format") != FORMAT:
        raise ValueError(
            f"This was stored in format {stored.get('format')}, "
            f"and this version of Button Men reads format {FORMAT}."
        )
    return stored["data"]


def load_rules(stored: Stored) -> Rules:
    return load(stored, Rules)


def load_position(stored: Stored) -> Position:
    return load(stored, Position)


def load_action(stored: Stored) -> Action:
    return load(stored, Action)  # type: ignore[arg-type]  # a union is not a `type` to mypy


def load_events(stored: Stored) -> tuple[Event, ...]:
    return msgspec.convert({"events": _data_of(stored)}, _Events, str_keys=True).events


def load_draws(stored: Stored) -> tuple[Draw, ...]:
    return load(stored, tuple[Draw, ...])
