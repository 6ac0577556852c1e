"""Argument types for protocol calls, and a parser that accepts the loose forms clients send."""

import re
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, inspect

from accounts.models import MAX_NAME_LENGTH
from api.responder.caller_and_reply import Json
from games.errors import Refused
from games.models import buttons, chat

Number = Annotated[int, Meta(ge=0, le=10**11)]  # as a Unix time, this is still a date
PlayerName = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
ButtonName = Annotated[str, Meta(max_length=buttons.MAX_NAME_LENGTH)]
Chat = Annotated[str, Meta(max_length=chat.MAX_MESSAGE_LENGTH)]

_DIGITS = re.compile(r"[0-9]{1,18}")
_BOOLEANS = {"true": True, "false": False}


class Arguments(msgspec.Struct, rename="camel", forbid_unknown_fields=True, frozen=True):
    """Base class for a call's arguments. Clients send the field names in camel case."""


A = TypeVar("A", bound=Arguments)


def parse(given: Json, kind: type[A]) -> A:
    """Convert a call's JSON arguments to `kind`, or raise `Refused` to say what is wrong."""
    types = _field_types(kind)
    for name, value in given.items():
        if name not in types:
            raise Refused(f"This call has no argument {name[:40]!r}.")
        if value is None:
            raise Refused(f"The argument {name} cannot be null.")
    coerced = {name: _coerce(value, types[name]) for name, value in given.items()}
    try:
        return msgspec.convert(coerced, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refused(f"The arguments are wrong. {str(error)[:200]}.") from None


@cache
def _field_types(kind: type[Arguments]) -> dict[str, inspect.Type]:
    """Return the type of each argument, by the camel case name that clients send."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {field.encode_name: field.type for field in info.fields}


def _coerce(value: Any, kind: inspect.Type) -> Any:
    """Convert a value to its type: numbers and booleans may come as strings, and maps as lists."""
    match kind, value:
        case inspect.UnionType(types=(first, *_)), _:
            return _coerce(value, first)
        case inspect.IntType(), str() if _DIGITS.fullmatch(value):
            return int(value)
        case inspect.BoolType(), str():
            return _BOOLEANS.get(value.lower(), value)
        case inspect.ListType(item_type=item), list():
            return [_coerce(each, item) for each in value]
        case inspect.DictType(value_type=item), list():
            return {str(place): _coerce(each, item) for place, each in enumerate(value)}
        case inspect.DictType(value_type=item), dict():
            return {key: _coerce(each, item) for key, each in value.items()}
    return value
