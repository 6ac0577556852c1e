"""Guests: people who play without an account.

A guest is a `Player` with `is_guest`, named by a session. The authentication backend does not load
guests, so every view, socket and API takes one for a visitor unless it asks otherwise.
"""

from accounts.guests.access import allow_guests, guest_of
from accounts.guests.creating import player_or_new_guest

__all__ = ["allow_guests", "guest_of", "player_or_new_guest"]
