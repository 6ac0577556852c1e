"""The demo's profiles, follows and private messages."""

from collections.abc import Sequence

from accounts.models import Player
from community.people.actions import save_profile
from community.people.following import follow
from community.private_messages.actions import mark_read, send
from games.models import Button

# A favourite button, and a few lines.
PROFILES = [
    ("Hammer", "I am a demo player, and the computer plays for me. I like **big dice**."),
    ("Avis", "A demo player who sets every swing die small, to go first."),
    ("Kith", "A demo player. [button=Kith] is my favourite, whatever the odds."),
]


def create(visitor: Player, others: Sequence[Player]) -> None:
    """Give some players a profile, and the visitor three to follow and two conversations."""
    for player, (name, about) in zip(others, PROFILES, strict=False):
        favourite = Button.objects.listed().filter(name=name).first()
        save_profile(player, about=about, pronouns="it/its", favourite_button=favourite)
        follow(visitor, player)
    first, second = others[:2]
    send(visitor, second, "Good game. Would you play [button=Avis] again?")
    send(second, visitor, "Gladly. Her dice are [dice](4) (4) (10) (12) (X)[/dice]")
    mark_read(visitor, second)
    send(first, visitor, "Welcome to the demo. This is a private message, which only we can read.")
