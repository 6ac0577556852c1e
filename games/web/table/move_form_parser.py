"""Parse the table's form into an action. The rules, not this module, decide if it is legal."""

import re
from typing import NamedTuple

from django.http import QueryDict

from buttonmen import (
    Action,
    Answer,
    Attack,
    Auxiliary,
    BringIn,
    Choose,
    Decline,
    Focus,
    Pass,
    Regain,
    Reroll,
    Reserve,
    Resign,
    SendIn,
    Surrender,
    TagIn,
    TakeChance,
    Teleport,
)
from games.errors import Refused

_NUMBER = re.compile(r"[0-9]{1,9}")


class SubmittedMove(NamedTuple):
    seat: int
    seen: int  # the version of the game that the form showed
    action: Action


def read_move(data: QueryDict) -> SubmittedMove:
    """Parse the submitted form. Raise Refused if it is malformed."""
    return SubmittedMove(
        _parse_number(data.get("seat"), "the seat"),
        _parse_number(data.get("version"), "the version of the game"),
        _read_action(data),
    )


def read_attack(data: QueryDict) -> Attack:
    """Parse the selected dice and the answers to the attack's questions as an attack."""
    attackers, (defender, targets) = _read_indexes(data, "attackers"), _read_targets(data)
    if is_paired(data):
        targets = tuple(map(_numbers_by_die(data, "pair").__getitem__, attackers))
    kind = data.get("kind") or None
    # The form may still hold the answer about a die that is no longer selected.
    turbo = {
        place: size for place, size in _numbers_by_die(data, "turbo").items() if place in attackers
    }
    return Attack(attackers, targets, kind, _numbers_by_die(data, "fire"), turbo, defender)


def is_paired(data: QueryDict) -> bool:
    """Return True if the form pairs each selected attacker with a selected target, and uses all."""
    pairs = _numbers_by_die(data, "pair")
    attackers, targets = set(_read_indexes(data, "attackers")), set(_read_targets(data)[1])
    return bool(pairs) and pairs.keys() == attackers and set(pairs.values()) == targets


def _read_action(data: QueryDict) -> Action:
    match data.get("move", "").partition("-"):
        case "auxiliary", _, "yes" | "no" as answer:
            return Auxiliary(accept=answer == "yes")
        case "reserve", _, "none":
            return Reserve(None)
        case "reserve", _, _:
            return Reserve(
                _exactly_one(_read_indexes(data, "reserve"), "the Reserve die to bring in")
            )
        case "answer", _, asker:
            return _read_answer(data, asker)
        case "none", _, asker:
            return Answer(asker)
        case "ring", _, seat:
            return SendIn(_parse_number(seat, "the seat"))
        case "button", _, _:
            return BringIn(_exactly_one(_read_indexes(data, "bench"), "the button to bring in"))
        case "choose", _, _:
            return _read_size_choices(data)
        case "focus", _, _:
            return Focus(_numbers_by_die(data, "focus"))
        case "chance", _, place:
            return TakeChance(_parse_number(place, "a die"))
        case "decline", _, _:
            return Decline()
        case "attack", _, "partner":
            return read_attack(data)
        case "attack", _, _:
            return _refuse_if_on_partner(read_attack(data), data)
        case "teleport", _, _:
            own = _exactly_one(_read_indexes(data, "attackers"), "one Teleport die of yours")
            defender, targets = _read_targets(data)
            return Teleport(own, _exactly_one(targets, "one die to swap it for"), defender)
        case "tag", _, _:
            other, targets = _read_targets(data)
            return TagIn(
                _read_indexes(data, "attackers"), _exactly_one(targets, "one die to tag"), other
            )
        case "reroll", _, _:
            return Reroll(
                _exactly_one(_read_indexes(data, "attackers"), "one of your dice to reroll")
            )
        case "regain", _, _:
            return Regain(_exactly_one(_read_indexes(data, "lost"), "the lost die to regain"))
        case "resign", _, _:
            return Resign()
        case "pass", _, _:
            return Pass()
        case "surrender", _, _:
            return Surrender()
    raise Refused("That is not a move, so nothing was played.")


def _refuse_if_on_partner(attack: Attack, data: QueryDict) -> Attack:
    """Refuse an attack on a team-mate, which must be sent with its own submit button."""
    if str(attack.defender) == data.get("partner"):
        raise Refused("That is your partner's die. If you mean it, use “Attack your partner”.")
    return attack


def _read_answer(data: QueryDict, asker: str) -> Answer:
    """Parse an answer. Picking nothing has its own button, so that it is never sent by mistake."""
    picks = data.getlist(f"picks-{asker}")
    if not picks:
        raise Refused("Nothing was picked, so nothing was played.")
    return Answer(asker, tuple(_parse_number(each, "a pick") for each in picks))


def _read_size_choices(data: QueryDict) -> Choose:
    def in_row_order(prefix: str) -> list[str]:
        fields = _fields_with_prefix(data, prefix)
        return [
            fields[place] for place in sorted(fields, key=lambda at: _parse_number(at, "a die"))
        ]

    swing = {
        letter: _parse_number(size, "a size")
        for letter, size in _fields_with_prefix(data, "swing").items()
    }
    options = tuple(_parse_number(size, "a size") for size in in_row_order("option"))
    return Choose(swing, options, tuple(in_row_order("plasma")))


def _read_targets(data: QueryDict) -> tuple[int | None, tuple[int, ...]]:
    """Return the targets' seat and places. A value is `PLACE`, or `SEAT:PLACE` with 3+ seats."""
    picked = [each.rpartition(":") for each in data.getlist("targets")]
    seats = {_parse_number(seat, "the seat") if colon else None for seat, colon, _ in picked}
    if len(seats) > 1:
        raise Refused("Pick the dice of one player only.")
    return next(iter(seats), None), tuple(_parse_number(place, "a die") for _, _, place in picked)


def _exactly_one(places: tuple[int, ...], wanted: str) -> int:
    """Return the one selected index, or raise `Refused` asking the player to pick `wanted`."""
    if len(places) != 1:
        raise Refused(f"Pick {wanted}.")
    return places[0]


def _read_indexes(data: QueryDict, name: str) -> tuple[int, ...]:
    """Return the indexes of the dice or buttons selected in the field `name`."""
    return tuple(_parse_number(place, "a die") for place in data.getlist(name))


def _fields_with_prefix(data: QueryDict, prefix: str) -> dict[str, str]:
    """Return the values of the fields called `prefix-NAME`, keyed by NAME."""
    return {
        key.removeprefix(f"{prefix}-"): data.get(key, "")
        for key in data
        if key.startswith(f"{prefix}-")
    }


def _numbers_by_die(data: QueryDict, prefix: str) -> dict[int, int]:
    """Return the numbers in the fields called `prefix-INDEX`, keyed by the die's index."""
    return {
        _parse_number(place, "a die"): _parse_number(value, f"a {prefix} choice")
        for place, value in _fields_with_prefix(data, prefix).items()
    }


def _parse_number(text: str | None, what: str) -> int:
    if text is None or not _NUMBER.fullmatch(text.strip()):
        raise Refused(f"That move could not be read: {what} must be a whole number.")
    return int(text)
