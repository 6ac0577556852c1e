"""Notices as one email. News of one game is told in full, and of several as a list."""

from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.table.queue import count_waiting
from notifications import unsubscribe
from notifications.headlines import clock_summary, headline
from notifications.mail.digests import reminders
from notifications.mail.message import SiteMail, id_for
from notifications.mail.story import Story, read_ahead
from notifications.mail.topics import Topic, topics
from notifications.models import Notice

LIST_LENGTH = 15  # games told in full; the rest get a line each, as Gmail clips a mail at 100 KB


class Letter(NamedTuple):
    template: str
    subject: str
    context: dict[str, object]
    thread: str = ""


def compose(
    player: Player, notices: Iterable[Notice], *, digest: bool, message_id: str
) -> EmailMultiAlternatives | None:
    """None if there is nothing left to say. One game, read `with_games`, needs two queries."""
    true = [notice for notice in notices if notice.is_still_true]
    if not true:
        return None
    told = topics([*true, *reminders(player)] if digest else true)
    read_ahead(each.lead for each in told[:LIST_LENGTH])
    lead = told[0].lead
    if digest or len(told) > 1:
        letter = _about_several(player, told, digest)
    elif lead.game:
        letter = _about_one(Story(lead.game, player, told[0]))
    else:
        letter = Letter("bulletin", lead.headline, _bulletin(lead))

    way_out = unsubscribe.url_for(player, (notice.preference for notice in true))
    context = letter.context | {
        "unsubscribe": way_out,
        "preferences": settings.SITE_URL + reverse("notice_preferences"),
    }
    with timezone.override(player.zone):
        text = render_to_string(f"notifications/{letter.template}.txt", context)
        html = render_to_string(f"notifications/{letter.template}.html", context)
    headers = {
        "Message-ID": message_id,
        "List-Unsubscribe": f"<{way_out}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if letter.thread:
        headers |= {"References": letter.thread, "In-Reply-To": letter.thread}
    subject = " ".join(letter.subject.split())
    return SiteMail(player.email, subject, text.strip() + "\n", html, headers)


def _about_one(story: Story) -> Letter:
    """Every mail of a game answers the same imaginary first one, so none need be remembered."""
    return Letter(
        "game" if story.scene.position else "challenge",
        story.subject,
        {"story": story, "link": story.link},
        thread=id_for(f"game-{story.game.pk}.player-{story.player.pk}"),
    )


def _bulletin(notice: Notice) -> dict[str, object]:
    link = settings.SITE_URL + notice.url
    return {"heading": notice.headline, "detail": notice.detail, "link": link}


def _about_several(player: Player, told: list[Topic], digest: bool) -> Letter:
    listed = sum(each.is_waiting for each in told)
    waiting = count_waiting(player).games if listed and not digest else listed
    heading = clock_summary(notice for each in told for notice in each.notices)
    if not heading and listed:
        heading = _waiting_on_you(listed, "more " * (waiting > listed))
    heading = heading or "News of your games"
    items = [
        Story(each.lead.game, player, each) if each.lead.game else _bulletin(each.lead)
        for each in told[:LIST_LENGTH]
    ]
    context: dict[str, object] = {
        "heading": heading,
        "items": items,
        "rest": [_in_brief(each.lead) for each in told[LIST_LENGTH:]],
        "in_all": f"In all, {_waiting_on_you(waiting)}." * (waiting > listed),
        "link": settings.SITE_URL + reverse("home"),
    }
    return Letter("several", f"Daily digest: {heading}" if digest else heading, context)


def _waiting_on_you(count: int, more: str = "") -> str:
    return f"{count} {more}{'game is' if count == 1 else 'games are'} waiting on you"


def _in_brief(notice: Notice) -> dict[str, object]:
    if not (notice.game and notice.seat):
        return _bulletin(notice)
    what = notice.headline or headline(Notice.Kind(notice.kind), notice.game, notice.seat)
    link = settings.SITE_URL + notice.game.get_absolute_url()
    return {"heading": f"{what} (game {notice.game_id})", "link": link}
