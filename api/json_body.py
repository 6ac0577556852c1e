"""Parse a request's JSON body for both APIs, refusing one that is too large, deep or unsafe."""

import re
from typing import Any

import msgspec
from django.http import HttpRequest

MAX_BYTES = 64 * 1024  # bytes
MAX_DEPTH = 8

_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(rb"[\[\]{}]")
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")


class MalformedBody(Exception):
    """The body is not an acceptable JSON object. The message says why."""


class BodyTooLarge(MalformedBody):
    def __init__(self) -> None:
        super().__init__(f"The body is too large: the limit is {MAX_BYTES // 1024} KB.")


def read_object(request: HttpRequest) -> dict[str, Any]:
    """Read the request's body as a JSON object, whatever its content type. This consumes it."""
    return parse_object(request.read(MAX_BYTES + 1))


def parse_object(body: bytes) -> dict[str, Any]:
    """Return the JSON object in `body`, or raise `MalformedBody`."""
    if len(body) > MAX_BYTES:
        raise BodyTooLarge
    _check_depth(body)
    if _NUL.search(body):  # PostgreSQL cannot hold it, or even look for it
        raise MalformedBody("The body has the code U+0000 in it.")
    try:
        found = msgspec.json.decode(body)
    except ValueError as error:
        reason = str(error).removeprefix("JSON is malformed: ")
        raise MalformedBody(f"The body is not JSON: {reason}.") from None
    if not isinstance(found, dict):
        raise MalformedBody("The body must be a JSON object.")
    return found


def _check_depth(body: bytes) -> None:
    """Raise `MalformedBody` if the JSON nests more than `MAX_DEPTH` levels deep."""
    depth = 0
    for bracket in _BRACKET.findall(_STRING.sub(b"", body)):
        depth += 1 if bracket in b"[{" else -1
        if depth > MAX_DEPTH:
            raise MalformedBody(f"The body nests too deeply: the limit is {MAX_DEPTH} levels.")
