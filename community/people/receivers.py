"""What a block, an export and a deleted account mean for profiles and following."""

from base64 import b64encode

from django.db.models import Q

from accounts import signals
from accounts.models import Follow, Picture, Player
from accounts.personal_data.export import Sections
from community.models.profiles import Profile


def connect() -> None:
    """Connect this package's receivers."""
    signals.player_blocked.connect(end_following)
    signals.data_requested.connect(export)
    signals.account_deleted.connect(forget)


def end_following(player: Player, blocked: Player, **_: object) -> None:
    """Unfollow the blocked player. Their own list stays, since a gap would reveal the block."""
    player.follows.filter(followed=blocked).delete()


def export(player: Player, **_: object) -> Sections:
    """Return the player's profile, picture and whom they follow, but not who follows them."""
    fields = ("about", "pronouns", "vacation_message", "favourite_button__name", "is_hidden")
    picture = Picture.objects.filter(player=player).first()
    follows = player.follows.order_by("pk").values_list("followed__username", flat=True)
    return {
        "profile": Profile.objects.filter(player=player).values(*fields).first(),
        "picture": picture and f"data:image/webp;base64,{b64encode(picture.image).decode()}",
        "followed_players": list(follows),
    }


def forget(player: Player, **_: object) -> None:
    Profile.objects.filter(player=player).delete()
    Picture.objects.filter(player=player).delete()
    Follow.objects.filter(Q(player=player) | Q(followed=player)).delete()
