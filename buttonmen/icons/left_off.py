"""The icons whose rules we do not know well enough to play."""

from buttonmen.icons.base import Icon


def _left_off(name: str, known: str = "") -> Icon:
    why = "We have not found its rule."
    if known:
        why = f"We know only that it {known}, and have not found its full rule."
    return Icon(name.lower().replace(" ", "-"), name, why, is_left_off=True)


LEFT_OFF = (
    _left_off("Cat", "adjusts an attack"),
    _left_off("CB"),
    _left_off("Crown", "recovers lost dice"),
    _left_off("NV"),
    _left_off("Silver Crystal", "adds Reserve dice"),
    _left_off("Skull", "steals Reserve dice"),
)
