"""Signal receivers."""


def connect() -> None:
    """Connect this package's receivers."""
