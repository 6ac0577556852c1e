class AccountRefused(Exception):
    """Nothing was changed. The message tells the player why."""
