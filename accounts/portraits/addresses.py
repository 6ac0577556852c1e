"""The address of the portrait of a player or a fixed character.

An address lists the portrait's features. So it says no more than the picture does, changes when
the picture does, and can be answered without the database. An uploaded picture's address has its
key, which is on the player's row.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from django.templatetags.static import static
from django.urls import reverse

from accounts.models import Player
from accounts.portraits.features import NONE, Portrait

# What `portrait_url` reads of a player.
PORTRAIT_FIELDS = ("level", "is_active", "is_deleted", "portrait_seed", "picture_key")

_COMPUTERS = {
    "easy": Portrait("noHair2", "cyclops", NONE, NONE, "steel", "olive"),
    "medium": Portrait("flatTop", "cyclops", "moustache5", NONE, "steel", "mustard"),
    "hard": Portrait("mohawk2", "veryAngry", NONE, "sunglasses", "steel", "red"),
}


def portrait_url(player: Player | None) -> str:
    """Return the address of the player's portrait, or of a blank one if they are gone."""
    if player is None or player.is_deleted:
        return static("blank-portrait.svg")
    if player.is_computer:
        return _url(_COMPUTERS[player.level])
    if player.picture_key and player.is_active:
        return reverse("picture", args=[player.pk, player.picture_key])
    return seed_url(player.portrait_seed or player.pk)


def portrait_urls(player_ids: Iterable[int]) -> dict[int, str]:
    """Return the address of each of these players' portraits, by id, in one query."""
    players = Player.objects.filter(pk__in=list(player_ids))
    return {player.pk: portrait_url(player) for player in players.only(*PORTRAIT_FIELDS)}


@lru_cache(maxsize=4096)
def seed_url(seed: int) -> str:
    """Return the address of the portrait that a player with this seed has."""
    return character_url(str(seed))


def character_url(seed: str, features: Mapping[str, str] | None = None) -> str:
    """Return the address of a portrait with these features. The seed decides the rest."""
    return _url(Portrait.from_seed(seed, features))


def cut_out_url(code: str) -> str:
    """Return the address of the portrait that has this code, without its background."""
    return reverse("portrait", args=[f"{code.rpartition('-')[0]}-{NONE}"])


def _url(portrait: Portrait) -> str:
    return reverse("portrait", args=[portrait.code])
