"""The new-game form as a finished game would have filled it in, but for the buttons."""

from accounts.models import Player
from games.models import Game
from games.models.button_limits import RANDOM
from games.web.lobby.forms.base import MINUTE
from games.web.lobby.forms.multiplayer import seat_field_name
from games.web.lobby.forms.presets import PRESETS


def rematch_query(game: Game, player: Player) -> dict[str, object]:
    seats = game.all_seats
    name, bill = next(
        (name, bill)
        for name, bill in PRESETS.items()
        if bill.format.name == game.format.name and bill.seats >= len(seats)
    )
    answers = _settings_fields(game) | _seat_fields(game, player)
    asked = bill.form(bill, player).fields
    return {
        "format": name,
        "move_time": game.move_time // MINUTE if game.move_time else "",
        **{field: answer for field, answer in answers.items() if answer and field in asked},
    }


def _settings_fields(game: Game) -> dict[str, object]:
    rules, limits = game.rules, game.limits
    alike = ("rounds", "knockouts", "regain", "punk", "casual", "first_move_rush")
    return {
        **{name: getattr(rules, name) for name in alike},
        "wins_needed": min(rules.wins_needed),
        "buttons_each": game.buttons_each,
        "stakes": "rated" if game.rated or game.is_forfeit else "fun",
        "only_set": limits.set,
        "only_skill": limits.skill,
        "only_legal": limits.tournament_legal,
        "secret_buttons": game.secret_buttons,
        "is_private": game.is_private,
        "rematch_of": game.pk,
    }


def _seat_fields(game: Game, player: Player) -> dict[str, object]:
    """Whoever drew a random button is down to draw again."""
    seats = game.all_seats
    if not game.is_for_two:
        return {
            "players": len(seats),
            **{seat_field_name(seat.number): str(seat.player) for seat in seats},
        }
    rival, own = sorted(seats, key=lambda seat: seat.player == player)
    return {
        "opponent": str(rival.player),
        "button": own.draws_button and RANDOM,
        "opponent_button": rival.draws_button and RANDOM,
    }
