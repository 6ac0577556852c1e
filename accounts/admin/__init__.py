from accounts.admin import players, reports

__all__ = ["players", "reports"]
