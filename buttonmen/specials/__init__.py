"""Rules that belong to a button rather than to a die."""

from collections.abc import Mapping, Sequence

from buttonmen.chance import Chance
from buttonmen.position import Button
from buttonmen.specials.generators import GENERATORS
from buttonmen.specials.published import NOTHING_TO_COPY, PUBLISHED
from buttonmen.specials.special import Special

SPECIALS: Mapping[str, Special] = {each.key: each for each in (*PUBLISHED, *GENERATORS)}

_NONE = Special("", "")


def special_of(button: Button) -> Special:
    if not button.special:
        return _NONE
    try:
        return SPECIALS[button.special]
    except KeyError:
        raise ValueError(f"There is no special called {button.special!r}.") from None


def settle_recipes(
    buttons: Sequence[Button], opponents: Sequence[Sequence[int]], chance: Chance
) -> list[str]:
    """Each button's recipe for this game: generated, then copied, then added to."""
    specials = [special_of(button) for button in buttons]
    own = [
        special.generate(chance) if special.generate else button.recipe
        for button, special in zip(buttons, specials, strict=True)
    ]

    def settled(seat: int) -> str:
        recipe, rivals = own[seat], opponents[seat]
        if specials[seat].copies:
            models = (own[rival] for rival in rivals if not specials[rival].copies)
            recipe = next(models, NOTHING_TO_COPY)
        return " ".join([recipe, *specials[seat].extra_dice([specials[n].key for n in rivals])])

    return [settled(seat) for seat in range(len(buttons))]
