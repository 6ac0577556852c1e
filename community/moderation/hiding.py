"""Hide what a player wrote, and show it again. Call these with the player's row locked."""

from typing import TypedDict

from django.db.models import Model, QuerySet

from accounts.models import Player
from accounts.safety.signals import writing_removed
from community.forum import actions as forum
from community.models.profiles import Profile
from community.moderation.content import Content, Target
from community.people import actions as people
from community.private_messages import actions as private_messages
from games.catalogue.sharing import bar_from_list
from games.catalogue.workshop import workshop_of
from games.chat.hiding import Audience, hide_messages, show_messages
from games.models import Button, Game
from games.models.buttons import ButtonQuerySet


class Hidden(TypedDict, total=False):
    """What one decision hid. It leaves out whatever was hidden already."""

    posts: list[int]
    messages: list[int]
    profiles: list[int]
    buttons: list[int]
    chat: list[Audience]
    descriptions: list[tuple[int, str]]


def hide(content: Content) -> Hidden:
    """Hide one thing, and return what `show_again` needs."""
    player, pk = content.author, content.id
    hidden = Hidden()
    match content.kind:
        case Target.POST:
            hidden["posts"] = _shown(player.posts.filter(pk=pk))
        case Target.MESSAGE:
            hidden["messages"] = _shown(player.sent_messages.filter(pk=pk))
        case Target.PROFILE:
            hidden["profiles"] = _shown(Profile.objects.filter(pk=pk))
        case Target.BUTTON:
            hidden["buttons"] = _bar(workshop_of(player).filter(pk=pk))
        case Target.GAME:
            described = Game.objects.filter(described_by=player)
            copies = described.filter(description__in=described.filter(pk=pk).values("description"))
            hidden["descriptions"] = _remove_descriptions(copies)
            hidden["chat"] = hide_messages(player.messages.filter(game=pk))
    _set_hidden(player, hidden, True)
    return hidden


def hide_everything(player: Player) -> Hidden:
    """Hide all that the player wrote for others, and return what `show_again` needs."""
    hidden = Hidden(
        posts=_shown(player.posts.all()),
        messages=_shown(player.sent_messages.all()),
        profiles=_shown(Profile.objects.filter(player=player)),
    )
    for part in (private_messages, people, forum):
        part.hide_all_by(player)
    writing_removed.send(Player, player=player)  # locks: the forum, tournaments, then games
    hidden["descriptions"] = _remove_descriptions(Game.objects.filter(described_by=player))
    hidden["chat"] = hide_messages(player.messages.all())
    hidden["buttons"] = _bar(workshop_of(player).filter(sharing=Button.Sharing.PUBLIC))
    return hidden


def show_again(player: Player, hidden: Hidden) -> None:
    """Undo a hiding. A button may then be made public again, but that is left to its author."""
    for game, text in hidden.get("descriptions", []):
        Game.objects.filter(pk=game).update(description=text, described_by=player)
    show_messages(hidden.get("chat", []))
    workshop_of(player).filter(pk__in=hidden.get("buttons", [])).update(barred_from_list=False)
    _set_hidden(player, hidden, False)


def _set_hidden(player: Player, hidden: Hidden, is_hidden: bool) -> None:
    for message in player.sent_messages.filter(pk__in=hidden.get("messages", [])):
        private_messages.set_hidden(message, is_hidden)
    for profile in Profile.objects.filter(pk__in=hidden.get("profiles", [])):
        people.set_hidden(profile, is_hidden)
    for post in player.posts.filter(pk__in=hidden.get("posts", [])):
        forum.set_hidden(post, is_hidden)


def _shown(rows: QuerySet[Model]) -> list[int]:
    return list(rows.filter(is_hidden=False).values_list("pk", flat=True))


def _bar(buttons: ButtonQuerySet) -> list[int]:
    numbers = list(buttons.filter(barred_from_list=False).values_list("pk", flat=True))
    bar_from_list(Button.objects.filter(pk__in=numbers))
    return numbers


def _remove_descriptions(games: QuerySet[Game]) -> list[tuple[int, str]]:
    removed = list(games.values_list("pk", "description"))
    games.update(description="", described_by=None)
    return removed
