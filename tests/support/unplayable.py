"""A button that cannot be played, since every shipped one can."""

from games.models import Button, ButtonSet


def unplayable_button():
    """Add Mayhem, who waits for the Full Auto skill, to the catalogue."""
    fans = ButtonSet.objects.create(name="Gunmen")
    return Button.objects.create(name="Mayhem", recipe="P(6) (X)", set=fans)
