"""Describe a tournament's settings in sentences, for its page and its invitations."""

from buttonmen.english import listed
from games.models.games import MOVE_TIMES
from tournaments import handicaps
from tournaments.models import Tournament

MAX_MISSED_GAMES = 2  # games in a row lost on time, after which a player is dropped

ORGANISER_RULE = (
    "Once it has started, an organiser who is still playing can neither remove a player nor "
    "cancel it. One who withdraws and then removes a player is placed last."
)

_BUTTON_RULES: dict[tuple[str, bool], str] = {
    ("chosen", False): "Each player chooses one button and plays it throughout.",
    ("chosen", True): "Each player lines up a new button for every round. "
    "When a line-up runs out, an unused button is drawn.",
    ("random", False): "Each player is dealt one random button and plays it throughout.",
    ("random", True): "Each player is dealt a new random button for every round.",
    ("same", False): "One button is drawn, and everyone plays it throughout.",
    ("same", True): "A new button is drawn for every round, and everyone plays it.",
}


def summary_sentence(tournament: Tournament) -> str:
    """Return a summary like `Swiss for up to 16 players, with 3 days for each move.`"""
    field = f"{tournament.size}" if tournament.size else f"up to {tournament.capacity}"
    clock = MOVE_TIMES[tournament.move_time]
    return f"{tournament.pairing_format.title} for {field} players, with {clock} for each move."


def game_rules(tournament: Tournament) -> list[str]:
    """Return sentences on how its games are won and timed."""
    wins, stops = tournament.wins_needed, "stops" if tournament.allows_vacation else "does not stop"
    terms = [
        f"The first to win {wins} round{'s' * (wins > 1)} takes a game.",
        "Swing sizes are chosen in secret, and only the loser of a round may change them.",
        f"Running out of time forfeits the game at once. Vacation {stops} the clock.",
    ]
    if not tournament.pairing_format.knocks_out:
        terms.append(
            f"A player who runs out of time in {MAX_MISSED_GAMES} games in a row is dropped."
        )
    return terms


def button_rules(tournament: Tournament) -> list[str]:
    """Return sentences on which buttons it allows, and who picks them."""
    sets, banned = list(tournament.sets.all()), list(tournament.banned.all())
    kind = tournament.limits.kinds or "playable"
    source = f" from {listed(sets, 'or')}" if sets else ""
    but = f", except {listed(banned)}" if banned else ""
    terms = [
        f"Any {kind} button{source} is allowed{but}.",
        _BUTTON_RULES[tournament.buttons, tournament.new_each_round],
    ]
    return terms + [handicaps.RULE_TEXT] * tournament.handicap
