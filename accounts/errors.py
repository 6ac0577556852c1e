"""The exception for a refused change to an account."""


class AccountRefused(Exception):
    """A change to an account was refused, and nothing changed. The message tells the player why."""
