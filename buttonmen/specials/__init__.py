"""Button specials by key: rules that belong to a button rather than to a die."""

from collections.abc import Mapping

from buttonmen.position import Button
from buttonmen.specials.ashley_jay import ASHLEY_JAY
from buttonmen.specials.base import Special
from buttonmen.specials.black_jack import BLACK_JACK
from buttonmen.specials.cheese_weasel import CHEESE_WEASEL
from buttonmen.specials.connecticut import CONNECTICUT
from buttonmen.specials.craps import CRAPS
from buttonmen.specials.crypto import CRYPTO
from buttonmen.specials.fightball import FIGHTBALL
from buttonmen.specials.nightmare import NIGHTMARE
from buttonmen.specials.orry import ORRY
from buttonmen.specials.portia import PORTIA
from buttonmen.specials.published import PUBLISHED
from buttonmen.specials.random_recipes import GENERATORS
from buttonmen.specials.shamrock import SHAMROCK
from buttonmen.specials.socrates import SOCRATES

SPECIALS: Mapping[str, Special] = {
    each.key: each
    for each in (
        *PUBLISHED,
        FIGHTBALL,
        ASHLEY_JAY,
        BLACK_JACK,
        CHEESE_WEASEL,
        CONNECTICUT,
        CRAPS,
        CRYPTO,
        NIGHTMARE,
        ORRY,
        PORTIA,
        SHAMROCK,
        SOCRATES,
        *GENERATORS,
    )
}

_NONE = Special("", "")


def special_of(button: Button | None) -> Special:
    """Return the button's special, or one that does nothing.

    Raise `ValueError` if it is unknown.
    """
    if button is None or not button.special:
        return _NONE
    try:
        return SPECIALS[button.special]
    except KeyError:
        raise ValueError(f"There is no special called {button.special!r}.") from None
