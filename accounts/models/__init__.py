"""The models of players, their sessions and pictures, and follows, blocks and reports."""

from accounts.models.blocks_and_reports import (
    MAX_REPORT_LENGTH,
    AddressKey,
    AddressMark,
    Block,
    Report,
)
from accounts.models.club import Club
from accounts.models.follows import Follow
from accounts.models.guest_arrivals import GuestArrival
from accounts.models.pictures import Picture
from accounts.models.players import (
    ANONYMOUS_NAME,
    COMPUTER_NAMES,
    EMAIL_TAKEN,
    GUEST_NAME,
    MAX_EMAIL_LENGTH,
    MAX_NAME_LENGTH,
    MAX_PASSWORD_LENGTH,
    NAME_TAKEN,
    Player,
    PlayerManager,
)
from accounts.models.sessions import Session

__all__ = [
    "ANONYMOUS_NAME",
    "COMPUTER_NAMES",
    "EMAIL_TAKEN",
    "GUEST_NAME",
    "MAX_EMAIL_LENGTH",
    "MAX_NAME_LENGTH",
    "MAX_PASSWORD_LENGTH",
    "MAX_REPORT_LENGTH",
    "NAME_TAKEN",
    "AddressKey",
    "AddressMark",
    "Block",
    "Club",
    "Follow",
    "GuestArrival",
    "Picture",
    "Player",
    "PlayerManager",
    "Report",
    "Session",
]
