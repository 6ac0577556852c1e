"""Making moderators, reports and sanctions."""

from io import BytesIO

from PIL import Image

from accounts.models import Player, Report
from community.moderation import actions
from community.moderation.forms import PENALTIES
from tests.support.players import store_player


def appointed(name):
    player = store_player(name)
    player.is_moderator = True
    player.save()
    return player


def penalise(moderator, player, penalty, reason="Be kind"):
    """Give the penalty that has this value in the form, and return its entry in the log."""
    _, kind, length = PENALTIES[penalty]
    [made] = actions.sanction(moderator, player, actions.Measures(reason, None, kind, length))
    player.refresh_from_db()
    return made


def report(client, kind, pk, **typed):
    """Report something by its page, and return the report."""
    sent = client.post(f"/report/{kind}/{pk}/", {"reason": "abuse"} | typed)
    assert sent.status_code == 302
    return Report.objects.latest("pk")


def decide(client, path, **typed):
    """Open a moderator's page, and send its form."""
    seen = client.get(path).context["seen"]
    return client.post(path, {"seen": seen, "reason": "Be kind"} | typed, follow=True)


def headlines(player, kind="moderation"):
    return list(player.notices.filter(kind=kind).order_by("pk").values_list("headline", flat=True))


def stored(player):
    return Player.objects.get(pk=player.pk)


def picture(colour):
    file = BytesIO()
    Image.new("RGB", (64, 64), colour).save(file, "PNG")
    return file.getvalue()
