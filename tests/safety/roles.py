"""The roles that the safety tests play, a rule about them, and the markup that they look for."""

from typing import NamedTuple

VISITOR, GUEST, STRANGER, PLAYER, STAFF = "visitor", "guest", "stranger", "player", "staff"

NOBODY = frozenset()
OWNER = frozenset({PLAYER})
ONLY_STAFF = frozenset({STAFF})
OWNER_OR_STAFF = OWNER | ONLY_STAFF
SIGNED_IN = OWNER_OR_STAFF | {STRANGER}
OTHERS = SIGNED_IN - OWNER
SIGNED_OUT = frozenset({VISITOR, GUEST})
GUEST_OR_SIGNED_IN = SIGNED_IN | {GUEST}
ANYONE = SIGNED_IN | SIGNED_OUT


class Rule(NamedTuple):
    path: str
    get: frozenset  # who is let in
    post: frozenset = NOBODY  # whose POST changes anything
    sends: str = ""  # as a query string, or to an API as JSON


def markup(label):
    """Return text that would escape an attribute, open an element, and be a spreadsheet formula."""
    return f"={label}\" zq' zq<zq>&amp;"
