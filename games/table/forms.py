"""Reading the table's form as a move. Whether the move is legal is for the rules to say."""

import re
from typing import NamedTuple

from django.http import QueryDict

from buttonmen import Action, Attack, Choose, Decline, Focus, Pass, Surrender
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


def _action(data: QueryDict) -> Action:
    match data.get("move"):
        case "choose":
            options = _by_place(data, "option")
            return Choose(_named(data, "swing"), tuple(options[at] for at in sorted(options)))
        case "focus":
            return Focus(_by_place(data, "focus"))
        case "decline":
            return Decline()
        case "attack":
            attackers, targets = _dice(data, "attackers"), _dice(data, "targets")
            return Attack(attackers, targets, data.get("kind") or None)
        case "pass":
            return Pass()
        case "surrender":
            return Surrender()
    raise Refused("That is not a move, so nothing was played.")


def _dice(data: QueryDict, name: str) -> tuple[int, ...]:
    return tuple(_number(place, "a die") for place in data.getlist(name))


def _named(data: QueryDict, prefix: str) -> dict[str, int]:
    """The fields called `prefix-NAME`, by name."""
    return {
        key.removeprefix(f"{prefix}-"): _number(data.get(key), f"a {prefix} choice")
        for key in data
        if key.startswith(f"{prefix}-")
    }


def _by_place(data: QueryDict, prefix: str) -> dict[int, int]:
    return {_number(place, "a die"): value for place, value in _named(data, prefix).items()}


def _number(text: str | None, what: str) -> int:
    if text is None or not _NUMBER.fullmatch(text.strip()):
        raise Refused(f"That move could not be read: {what} must be a whole number.")
    return int(text)
