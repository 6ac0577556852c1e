"""Share a workshop button by link or publicly, and keep one that has been shared.

Each change is one transaction, or raises `Refused`. None touches a game, which has its own copy.
"""

import secrets

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.catalogue.workshop import locked_button, locked_workshop, workshop_of
from games.errors import Refused
from games.models import Button
from games.models.buttons import ButtonQuerySet
from games.player_text import check_not_muted

MAX_PUBLIC_BUTTONS = 20  # of one author's, so that nobody can fill the list
MAX_KEPT_BUTTONS = 200

Sharing = Button.Sharing


@transaction.atomic
def share(author: Player, button_id: int, sharing: Sharing) -> Button:
    """Set who may see and play the button. Making it private withdraws its link for good."""
    own = locked_workshop(author)
    button = locked_button(own, button_id)
    if sharing not in (Sharing.PRIVATE, button.sharing):
        check_not_muted(author)
    if sharing == Sharing.PRIVATE:
        button.link_key = None
        button.link_holders.clear()
    elif sharing == Sharing.LINK:
        button.link_key = button.link_key or secrets.token_urlsafe(16)
    elif button.sharing != Sharing.PUBLIC:
        _check_may_be_public(button, own)
        # Only once, so that hiding a button and showing it again does not make it the newest.
        button.first_public_at = button.first_public_at or timezone.now()
    button.sharing = sharing
    button.save(update_fields=["sharing", "link_key", "first_public_at"])
    return button


def _check_may_be_public(button: Button, own: ButtonQuerySet) -> None:
    if button.barred_from_list:
        raise Refused(f"Staff have barred {button} from the list. You can still share it by link.")
    if own.filter(sharing=Sharing.PUBLIC).count() >= MAX_PUBLIC_BUTTONS:
        raise Refused(
            f"You have {MAX_PUBLIC_BUTTONS} buttons shared with everyone, which is the limit. "
            "Take one off the list first, or share this one by link."
        )


@transaction.atomic
def bar_from_list(buttons: ButtonQuerySet) -> int:
    """Take these workshop buttons off the public list and keep them off. Return how many."""
    buttons = Button.objects.filter(pk__in=list(buttons.values_list("pk", flat=True)), set=None)
    count = buttons.update(barred_from_list=True)  # first, which locks them against `share`
    public = buttons.filter(sharing=Sharing.PUBLIC)
    public.filter(link_key=None).update(sharing=Sharing.PRIVATE)
    public.update(sharing=Sharing.LINK)
    return count


@transaction.atomic
def keep(player: Player, key: str) -> Button:
    """Let the player play the button that this link leads to, until the link is withdrawn."""
    button = Button.objects.linked_by(key).select_for_update(of=["self"], no_key=True).first()
    if button is None:
        raise Refused("This link has been withdrawn, or was not copied whole.")
    if button.author_id != player.pk:
        if player.kept_buttons.exclude(pk=button.pk).count() >= MAX_KEPT_BUTTONS:
            raise Refused(
                f"You have {MAX_KEPT_BUTTONS} buttons from links, which is the limit. "
                "Remove one first, on its page."
            )
        button.link_holders.add(player)
    return button


@transaction.atomic
def drop(player: Player, *buttons: Button) -> None:
    """Take shared buttons out of the player's menus."""
    player.kept_buttons.remove(*buttons)
    player.favourite_buttons.remove(*buttons)


def drop_on_block(player: Player, blocked: Player, **_: object) -> None:
    """Drop the blocked player's buttons. They lose nothing, since that would reveal the block."""
    drop(player, *workshop_of(blocked))


def move_to_account(guest: Player, player: Player, **_: object) -> None:
    """Give the player the buttons that they kept as a guest."""
    player.kept_buttons.add(*guest.kept_buttons.exclude(author=player))


def public_list(viewer: Player | None) -> ButtonQuerySet:
    """Return the public buttons, newest first, without those of anyone the viewer has blocked."""
    buttons = Button.objects.public().select_related("author").order_by("-first_public_at", "-pk")
    return without_blocked(buttons, viewer) if viewer else buttons


def without_blocked(buttons: ButtonQuerySet, viewer: Player) -> ButtonQuerySet:
    """Leave out the workshop buttons of anyone the viewer has blocked."""
    return buttons.exclude(set=None, author__in=viewer.blocks.values("blocked"))
