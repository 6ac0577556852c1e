"""The demo's forum threads."""

from collections.abc import Sequence

from accounts.models import Player
from community.forum import actions
from community.models.forum import Board, Thread
from games.models import Button, Game
from tournaments.actions import post_about
from tournaments.models import Tournament


def create(visitor: Player, others: Sequence[Player]) -> None:
    """Add a few threads that show the markup, and leave the visitor a reply and a mention."""
    first, second, third, *_ = others
    general, rules = (Board.objects.get(name=name) for name in ("General", "Rules and tactics"))

    welcome = actions.start_thread(
        first,
        general,
        "Try the forum here",
        "This is a demo, so these posts are samples.\n\n"
        "- Press **Quote** under a post to answer it.\n"
        "- Press **Preview** to see how yours will look.\n"
        "- A spoiler stays covered until it is tapped: [spoiler]like this[/spoiler].",
    ).thread
    Thread.objects.filter(pk=welcome.pk).update(is_pinned=True)
    actions.reply(second, welcome, f"Welcome, @{visitor}. A name after an @ tells that player.")

    question = "How large should the swing die of [button=Avis] be?"
    sizes = actions.start_thread(
        visitor,
        rules,
        "Small swing die or large?",
        f"{question}\n\n[dice](4) (4) (10) (12) (X)[/dice]",
    ).thread
    actions.reply(
        second,
        sizes,
        f"[quote={visitor}]\n{question}\n[/quote]\n\n"
        "A small one helps you go first, and is worth *less* to whoever captures it.",
    )
    game = Game.objects.filter(status=Game.Status.FINISHED).latest("pk")
    actions.reply(
        third, sizes, f"A large one can take more dice. A game's number links to it: #{game.pk}."
    )

    avis = Button.objects.get(name="Avis")
    actions.post_about_button(third, avis, "Two small dice, so she often goes first.")
    post_about(Tournament.objects.latest("pk").pk, first, "Good luck, everyone.")
