"""Notices as one email. News of one game is told in full, and of several as a list."""

from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.play.waiting_games import count_waiting
from notifications import unsubscribe
from notifications.headlines import clock_summary, headline
from notifications.mail.digest_reminders import reminders
from notifications.mail.game_summary import GameSummary, prefetch_for_mail
from notifications.mail.message import SiteMail, make_message_id
from notifications.mail.notice_groups import NoticeGroup, group_notices
from notifications.models import Notice

MAX_GAMES_IN_FULL = (
    15  # games told in full; the rest get a line each, as Gmail clips a mail at 100 KB
)


class MailContent(NamedTuple):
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
    told = group_notices([*true, *reminders(player)] if digest else true)
    prefetch_for_mail(each.lead for each in told[:MAX_GAMES_IN_FULL])
    lead = told[0].lead
    if digest or len(told) > 1:
        letter = _list_content(player, told, digest)
    elif lead.game:
        letter = _single_game_content(GameSummary(lead.game, player, told[0]))
    else:
        letter = MailContent("bulletin", lead.headline, _tournament_context(lead))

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


def _single_game_content(story: GameSummary) -> MailContent:
    """Every mail of a game answers the same imaginary first one, so none need be remembered."""
    return MailContent(
        "game" if story.scene.position else "challenge",
        story.subject,
        {"story": story, "link": story.link},
        thread=make_message_id(f"game-{story.game.pk}.player-{story.player.pk}"),
    )


def _tournament_context(notice: Notice) -> dict[str, object]:
    link = settings.SITE_URL + notice.url
    return {"heading": notice.headline, "detail": notice.detail, "link": link}


def _list_content(player: Player, told: list[NoticeGroup], digest: bool) -> MailContent:
    listed = sum(each.is_waiting for each in told)
    waiting = count_waiting(player).games if listed and not digest else listed
    heading = clock_summary(notice for each in told for notice in each.notices)
    if not heading and listed:
        heading = _waiting_on_you(listed, "more " * (waiting > listed))
    heading = heading or "News of your games"
    items = [
        GameSummary(each.lead.game, player, each)
        if each.lead.game
        else _tournament_context(each.lead)
        for each in told[:MAX_GAMES_IN_FULL]
    ]
    context: dict[str, object] = {
        "heading": heading,
        "items": items,
        "rest": [_one_line_context(each.lead) for each in told[MAX_GAMES_IN_FULL:]],
        "in_all": f"In all, {_waiting_on_you(waiting)}." * (waiting > listed),
        "link": settings.SITE_URL + reverse("home"),
    }
    return MailContent("several", f"Daily digest: {heading}" if digest else heading, context)


def _waiting_on_you(count: int, more: str = "") -> str:
    return f"{count} {more}{'game is' if count == 1 else 'games are'} waiting on you"


def _one_line_context(notice: Notice) -> dict[str, object]:
    if not (notice.game and notice.seat):
        return _tournament_context(notice)
    what = notice.headline or headline(Notice.Kind(notice.kind), notice.game, notice.seat)
    link = settings.SITE_URL + notice.game.get_absolute_url()
    return {"heading": f"{what} (game {notice.game_id})", "link": link}
