"""Reading profiles, whom a player follows, and the directory."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.functions import Lower

from accounts.models import Follow, Player
from accounts.models.players import NAME_PATTERN
from accounts.safety.block_queries import blocked_either_way
from community.models.profiles import Profile
from community.watch.queries import public_games_under_way
from games.models import Button, Game
from games.web.home.online_players import online_since

GAMES_ON_A_PROFILE = 6


class Person(NamedTuple):
    """A player, with as much of their profile as one viewer is shown."""

    player: Player
    about: str = ""
    pronouns: str = ""
    vacation_message: str = ""  # only while they are on vacation
    favourite_button: Button | None = None
    is_hidden: bool = False
    is_followed: bool = False
    is_here: bool = False


def person(player: Player, viewer: Player | AnonymousUser | None) -> Person:
    """Return what the viewer, or with None anybody, is shown of the player."""
    return people([player], viewer)[0]


def people(players: Iterable[Player], viewer: Player | AnonymousUser | None) -> list[Person]:
    """Return what the viewer is shown of each player, in a fixed number of queries.

    Nothing is shown of a closed account, a hidden profile, or a player whom the viewer blocked.
    Who is here is shown as in the lobby: to those signed in, and not across a block.
    """
    players = list(players)
    ids = [player.pk for player in players]
    is_public = Exists(Button.objects.visible_to_anyone().filter(pk=OuterRef("favourite_button")))
    stored = Profile.objects.select_related("favourite_button__set").annotate(is_public=is_public)
    profiles = {each.pk: each for each in stored.filter(pk__in=ids)}
    followed: set[int] = set()
    here: set[int] = set()
    blocked: set[int] = set()
    if isinstance(viewer, Player):
        followed = set(viewer.follows.filter(followed__in=ids).values_list("followed", flat=True))
        online = Player.objects.filter(_is_here(viewer), pk__in=ids)
        here, blocked = set(online.values_list("pk", flat=True)), viewer.blocked_ids
    found = []
    for player in players:
        each = Person(player, is_followed=player.pk in followed, is_here=player.pk in here)
        profile = profiles.get(player.pk)
        if profile and profile.is_hidden:
            each = each._replace(is_hidden=True)
        elif profile and player.is_active and player.pk not in blocked:
            each = each._replace(
                about=profile.about,
                pronouns=profile.pronouns,
                vacation_message=profile.vacation_message if player.is_on_vacation else "",
                favourite_button=profile.favourite_button if profile.is_public else None,
            )
        found.append(each)
    return found


def games_under_way(
    players: Iterable[Player], viewer: Player | AnonymousUser, limit: int = GAMES_ON_A_PROFILE
) -> tuple[list[Game], bool]:
    """Return the players' latest public games in progress, and whether there are more."""
    games = list(public_games_under_way(players, viewer)[: limit + 1])
    return games[:limit], len(games) > limit


def followed_by(player: Player) -> QuerySet[Player]:
    """Return those whom the player follows, by name, with those who are here first."""
    followed = Player.objects.filter(pk__in=Follow.objects.filter(player=player).values("followed"))
    return followed.order_by(Case(When(_is_here(player), then=0), default=1), Lower("username"))


def directory(viewer: Player | AnonymousUser, search: str, *, newest: bool) -> QuerySet[Player]:
    """Return the open accounts whose names contain `search`, less those that the viewer blocked.

    They are in the order of their names, with those that begin with it first, or newest first.
    """
    players = Player.objects.filter(is_active=True, is_guest=False, level="")
    if isinstance(viewer, Player):
        players = players.exclude(pk__in=viewer.blocked_ids)
    if not search:
        return players.order_by("-pk" if newest else Lower("username"))
    if not NAME_PATTERN.match(search):
        return players.none()
    begins = Case(When(username__istartswith=search, then=0), default=1)
    found = players.filter(username__icontains=search)
    return found.order_by("-pk") if newest else found.order_by(begins, Lower("username"))


def _is_here(viewer: Player) -> Q:
    lately = Q(is_active=True, last_active_at__gte=online_since())
    return lately & ~Q(pk=viewer.pk) & ~Q(pk__in=blocked_either_way(viewer))
