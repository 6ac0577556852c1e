"""The club's settings."""

from accounts.current_club import club

__all__ = ["club"]
