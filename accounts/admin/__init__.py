"""The Django admin for players and reports."""

from accounts.admin import players, reports

__all__ = ["players", "reports"]
