"""A notice as an email. Each kind has three templates: subject, text and HTML."""

from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from games.lobby.gathering import Gathering
from games.models import Game
from games.table.scene import Scene
from notifications.models import Notice


def compose(notice: Notice, address: str) -> EmailMultiAlternatives:
    assert notice.seat.player is not None
    game = Game.objects.with_seats().get(pk=notice.seat.game_id)
    scene = Scene(game, notice.seat.player)
    context = {
        "scene": scene,
        "gathering": Gathering(game, notice.seat.player),
        "game": game,
        "rival": scene.corners[0],
        "own": scene.corners[-1],
        "link": settings.SITE_URL + game.get_absolute_url(),
    }

    def render(part: str) -> str:
        return render_to_string(f"notifications/{notice.kind}{part}", context).strip()

    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    mail = EmailMultiAlternatives(
        subject=" ".join(render("_subject.txt").split()),
        body=render(".txt") + "\n",
        to=[address],
        headers={"Message-ID": f"<{notice.key}@{domain}>", "Auto-Submitted": "auto-generated"},
    )
    mail.attach_alternative(render(".html"), "text/html")
    return mail
