"""Prefill the new-game form from a finished game, for a rematch with new buttons."""

from accounts.models import Player
from games.models import Game
from games.models.button_limits import RANDOM
from games.web.lobby.forms.base import MINUTE
from games.web.lobby.forms.multiplayer import seat_field_name
from games.web.lobby.forms.presets import PRESETS


def rematch_query(game: Game, player: Player) -> dict[str, object]:
    """Return the query parameters that repeat the game's settings and players."""
    seats = game.all_seats
    name, preset = next(
        (name, preset)
        for name, preset in PRESETS.items()
        if preset.format.name == game.format.name and preset.seats >= len(seats)
    )
    answers = _settings_fields(game) | _seat_fields(game, player)
    answers["description"] = game.description_for(player)
    form_fields = preset.form(preset, player).fields
    return {
        "format": name,
        "move_time": game.move_time // MINUTE if game.move_time else "",
        **{field: answer for field, answer in answers.items() if answer and field in form_fields},
    }


def _settings_fields(game: Game) -> dict[str, object]:
    """Return the game's settings as values for the new-game form's fields."""
    rules, limits = game.rules, game.limits
    same_names = ("rounds", "knockouts", "regain", "punk", "casual", "first_move_rush", "icons")
    return {
        **{name: getattr(rules, name) for name in same_names},
        "wins_needed": min(rules.wins_needed),
        "buttons_each": game.buttons_each,
        "stakes": "rated" if game.rated or game.is_forfeit else "fun",
        "only_set": limits.set,
        "only_skill": limits.skill,
        "only_legal": limits.tournament_legal,
        "only_originals": limits.originals,
        "secret_buttons": game.secret_buttons,
        "is_private": game.is_private,
        "rematch_of": game.pk,
    }


def _seat_fields(game: Game, player: Player) -> dict[str, object]:
    """Return the players' fields. In a game for two, a random button stays random."""
    seats = game.all_seats
    if not game.is_for_two:
        return {
            "players": len(seats),
            **{seat_field_name(seat.number): str(seat.player) for seat in seats},
        }
    opponent, own = sorted(seats, key=lambda seat: seat.player == player)
    return {
        "opponent": str(opponent.player),
        "button": own.draws_button and RANDOM,
        "opponent_button": opponent.draws_button and RANDOM,
    }
