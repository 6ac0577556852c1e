"""Start a newcomer's first duel: plain dice, already rolled, with a capture to make."""

from msgspec.structs import replace

import buttonmen
from accounts.models import Player
from buttonmen import Attack, Rules
from buttonmen.randomness import SealedChance
from games.computer.quick_start import create_computer_duel
from games.models import Button, ButtonCopy, Game
from games.models.games import new_seed
from games.setup.actions import SeatRequest, create_game
from games.setup.button_choices import CarriedButtons

# They have equal sides and no skills. Their swing die is fixed, so there is no size to choose.
BUTTON_NAMES = ("Kith", "Niles")
SWING_DIE, FIXED_DIE = "(X)", "(20)"
LEVEL = Player.Level.EASY

_KEY_PREFIX = "first-fight-"
_OPENING_VERSION = 1  # of a game that starts as it is created


def start_or_resume(player: Player) -> Game:
    """Return the player's unfinished first fight, or start another.

    The dice come from a fresh seed, like any game's, and are never rolled again to suit. The player
    just gets whichever seat that roll gives the first capture.
    """
    earlier = Game.objects.filter(host=player, request_key__startswith=_KEY_PREFIX)
    key = f"{_KEY_PREFIX}{earlier.exclude(status__in=Game.UNDER_WAY).count()}"
    found = Button.objects.playable().select_related("set").filter(name__in=BUTTON_NAMES)
    buttons = [
        replace(each.copy(), recipe=each.recipe.replace(SWING_DIE, FIXED_DIE)) for each in found
    ]
    if len(buttons) < len(BUTTON_NAMES):  # staff have retired one
        return create_computer_duel(player, LEVEL, key)
    seed, rules = new_seed(), Rules()
    own = _first_to_capture(buttons, seed, rules)
    computer = Player.objects.computer(LEVEL)
    places = [
        SeatRequest(player if number == own else computer, CarriedButtons([button]))
        for number, button in enumerate(buttons)
    ]
    return create_game(player, places, rules, key, seed=seed)


def _first_to_capture(buttons: list[ButtonCopy], seed: str, rules: Rules) -> int:
    """Return the seat that goes first with this seed, or the other if the first can only pass."""
    seats = [[buttonmen.Button(each.name, each.recipe, each.special)] for each in buttons]
    position = buttonmen.start(seats, SealedChance(seed, _OPENING_VERSION), rules).position
    first = position.to_act[0]
    can_attack = any(isinstance(move, Attack) for move in buttonmen.legal_actions(position, first))
    return first if can_attack else 1 - first
