"""The calls that return players' names and profiles. Fields that we never collect are blank."""

from django.db.models import Count, F, Q

from accounts.models import Player
from api.responder.arguments import Arguments, PlayerName
from api.responder.caller_and_reply import (
    DIE_BACKGROUND,
    NEUTRAL_COLOURS,
    OPPONENT_COLOUR,
    OWN_COLOUR,
    Caller,
    Json,
    Reply,
    unix_time,
)
from community.people.queries import person
from games.errors import Refused
from games.models import Game, Seat
from games.setup.challenge_checks import always_accepts

MAX_NAMES = 20_000  # the most recently active are listed
NO_EMAIL_HASH = "0" * 32  # a real one would let anybody test a guess at the address


class ProfileArguments(Arguments, frozen=True):
    player_name: PlayerName


def get_by_name(name: str) -> Player:
    """Return the player with this name, or raise `Refused`."""
    if player := Player.objects.on_record_as(name):
        return player
    raise Refused(f"Nobody here is called {name}.")


def own_name(caller: Caller, args: Arguments) -> Reply:
    """Handle loadPlayerName: return the caller's name, or fail if they are not logged in."""
    return Reply({"userName": caller.player.username}) if caller.login else Reply()


def all_names(caller: Caller, args: Arguments) -> Reply:
    """Handle loadPlayerNames: list the names of people, leaving out the computer players."""
    people = Player.objects.filter(is_deleted=False, is_guest=False, level="")
    recent = people.order_by(F("last_active_at").desc(nulls_last=True))[:MAX_NAMES]
    rows = sorted(recent.values_list("username", "is_active"), key=lambda row: row[0].lower())
    names = {
        "nameArray": [name for name, _ in rows],
        "statusArray": ["ACTIVE" if is_active else "DISABLED" for _, is_active in rows],
    }
    return Reply(names, "Here are the players.")


def own_details(caller: Caller, args: Arguments) -> Reply:
    """Handle loadPlayerInfo: return the caller's own profile and preferences."""
    player = caller.player
    details = _details(player, caller) | {
        "email": player.email,
        "is_email_public": False,
        "status": "ACTIVE",
        "last_action_time": unix_time(player.last_active_at),
        "autoaccept": always_accepts(player),
        "autopass": player.passes_automatically,
        "fire_overshooting": False,
        "monitor_redirects_to_game": False,
        "monitor_redirects_to_forum": False,
        "automatically_monitor": False,
        "die_background": DIE_BACKGROUND,
        "player_color": OWN_COLOUR,
        "opponent_color": OPPONENT_COLOUR,
        "neutral_color_a": NEUTRAL_COLOURS[0],
        "neutral_color_b": NEUTRAL_COLOURS[1],
    }
    return Reply({"user_prefs": details})


def profile(caller: Caller, args: ProfileArguments) -> Reply:
    """Handle loadProfileInfo: return a player's public profile."""
    details = _details(get_by_name(args.player_name), caller)
    return Reply({"profile_info": details | {"email": None, "email_hash": NO_EMAIL_HASH}})


def _details(player: Player, caller: Caller) -> Json:
    """Return the fields that loadPlayerInfo and loadProfileInfo share."""
    public = Seat.objects.filter(player=player, game__is_private=False)
    record = public.exclude(game__ending=Game.Ending.FORFEIT).aggregate(
        n_games_won=Count("game", distinct=True, filter=Q(result=Seat.Result.WON)),
        n_games_lost=Count("game", distinct=True, filter=Q(result=Seat.Result.LOST)),
    )
    shown = person(player, caller.player)
    favourite = shown.favourite_button
    # The protocol knows nothing of workshops, and a client looks a button up by its name.
    listed = favourite if favourite and not favourite.is_workshop else None
    vacation_message = shown.vacation_message or "On vacation."
    return {
        "id": player.pk,
        "name_ingame": player.username,
        "name_irl": player.username,
        "creation_time": unix_time(player.date_joined),
        # No page tells others when a player was last here.
        "last_access_time": unix_time(player.last_active_at) if player == caller.player else None,
        "vacation_message": vacation_message if player.is_on_vacation else None,
        **record,
        "pronouns": shown.pronouns,
        "comment": shown.about or None,
        "favorite_button": listed and listed.name,
        "dob_month": 0,
        "dob_day": 0,
        "uses_gravatar": False,
        **dict.fromkeys(["homepage", "favorite_buttonset"]),
        **dict.fromkeys(["image_size", "fanatic_button_id"]),
    }
