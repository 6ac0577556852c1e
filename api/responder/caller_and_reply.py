"""What every call's handler takes and returns, with shared constants and value formatting."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from api.responder.models import Login

Json = dict[str, Any]

USE_V1_HINT = "Use our own API, at /api/v1/."

# The protocol lets a player choose these. Here they are the same for everyone.
OWN_COLOUR, OPPONENT_COLOUR = "#f3d48a", "#bcd4ee"
NEUTRAL_COLOURS = ("#d8d2c4", "#e8e3d6")
DIE_BACKGROUND = "circle"


@dataclass
class Caller:
    """The request, response and login of one protocol call."""

    request: HttpRequest
    response: HttpResponse  # still empty, for cookies
    login: Login | None

    @property
    def player(self) -> Player:
        assert self.login, "Only a call that is open to all can be made without a login."
        return self.login.player


class Reply(NamedTuple):
    """A call's result. The call has failed if, and only if, there is no data."""

    data: Any = None
    message: str | None = None


def as_php_array(mapping: Mapping[Any, Any]) -> Mapping[Any, Any] | list[Any]:
    """Return the mapping as PHP encodes it: a list if it is empty or its keys count up from 0."""
    is_list = list(mapping) == list(range(len(mapping)))
    return list(mapping.values()) if is_list else mapping


def as_number(number: float) -> int | float:
    """Return a whole number as an int, so that its JSON has no decimal point."""
    return int(number) if number == int(number) else number


def unix_time(moment: datetime | None) -> int | None:
    return int(moment.timestamp()) if moment else None
