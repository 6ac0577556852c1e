"""Reading the table's form as a move. Whether the move is legal is for the rules to say."""

import re
from typing import NamedTuple

from django.http import QueryDict

from buttonmen import (
    Action,
    Attack,
    Auxiliary,
    Choose,
    Decline,
    Focus,
    Pass,
    Reserve,
    Surrender,
    TakeChance,
    Teleport,
)
from games.errors import Refused

_NUMBER = re.compile(r"[0-9]{1,9}")


class SentMove(NamedTuple):
    seat: int
    seen: int
    action: Action


def read_move(data: QueryDict) -> SentMove:
    return SentMove(
        _number(data.get("seat"), "the seat"),
        _number(data.get("version"), "the version of the game"),
        _action(data),
    )


def read_attack(data: QueryDict) -> Attack:
    attackers, targets = _dice(data, "attackers"), _dice(data, "targets")
    if is_paired(data):
        targets = tuple(map(_by_place(data, "pair").__getitem__, attackers))
    kind = data.get("kind") or None
    return Attack(attackers, targets, kind, _by_place(data, "fire"), _by_place(data, "turbo"))


def is_paired(data: QueryDict) -> bool:
    """Whether the form gives each die picked a target, from among those picked."""
    pairs = _by_place(data, "pair")
    attackers, targets = set(_dice(data, "attackers")), set(_dice(data, "targets"))
    return bool(pairs) and pairs.keys() == attackers and set(pairs.values()) <= targets


def _action(data: QueryDict) -> Action:
    match data.get("move", "").partition("-"):
        case "auxiliary", _, "yes" | "no" as answer:
            return Auxiliary(accept=answer == "yes")
        case "reserve", _, "none":
            return Reserve(None)
        case "reserve", _, _:
            return Reserve(_one_die(data, "reserve", "the Reserve die to bring in"))
        case "choose", _, _:
            return _choice(data)
        case "focus", _, _:
            return Focus(_by_place(data, "focus"))
        case "chance", _, place:
            return TakeChance(_number(place, "a die"))
        case "decline", _, _:
            return Decline()
        case "attack", _, _:
            return read_attack(data)
        case "teleport", _, _:
            own = _one_die(data, "attackers", "one Teleport die of yours")
            return Teleport(own, _one_die(data, "targets", "one die to swap it for"))
        case "pass", _, _:
            return Pass()
        case "surrender", _, _:
            return Surrender()
    raise Refused("That is not a move, so nothing was played.")


def _choice(data: QueryDict) -> Choose:
    def in_row_order(prefix: str) -> list[str]:
        fields = _fields(data, prefix)
        return [fields[place] for place in sorted(fields, key=lambda at: _number(at, "a die"))]

    swing = {letter: _number(size, "a size") for letter, size in _fields(data, "swing").items()}
    options = tuple(_number(size, "a size") for size in in_row_order("option"))
    return Choose(swing, options, tuple(in_row_order("plasma")))


def _one_die(data: QueryDict, name: str, wanted: str) -> int:
    places = _dice(data, name)
    if len(places) != 1:
        raise Refused(f"Pick {wanted}.")
    return places[0]


def _dice(data: QueryDict, name: str) -> tuple[int, ...]:
    return tuple(_number(place, "a die") for place in data.getlist(name))


def _fields(data: QueryDict, prefix: str) -> dict[str, str]:
    """The fields called `prefix-NAME`, by name."""
    return {
        key.removeprefix(f"{prefix}-"): data.get(key, "")
        for key in data
        if key.startswith(f"{prefix}-")
    }


def _by_place(data: QueryDict, prefix: str) -> dict[int, int]:
    return {
        _number(place, "a die"): _number(value, f"a {prefix} choice")
        for place, value in _fields(data, prefix).items()
    }


def _number(text: str | None, what: str) -> int:
    if text is None or not _NUMBER.fullmatch(text.strip()):
        raise Refused(f"That move could not be read: {what} must be a whole number.")
    return int(text)
