"""After the machine's clock is put back, bring in whatever it left waiting far in the future.

What only records the past keeps its date, since the new time may be the wrong one.
"""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from analysis.models import Job
from games.clocks import outages, put_back
from games.models import Game, Pulse, Tab
from notifications.models import Mail, Notice
from notifications.sending import LEASE
from stats.models import Ledger

logger = logging.getLogger(__name__)

REPORTED_FOR = timedelta(minutes=5)


@transaction.atomic
def recover_if_put_back() -> None:
    """Call this before each web pulse. Of several callers, only the first finds anything to do."""
    pulse = Pulse.objects.select_for_update().filter(part=Pulse.Part.WEB).first()
    now = timezone.now()
    future = now + outages.SHORTEST_OUTAGE
    step = max(pulse.at - now, timedelta()) if pulse else timedelta()
    # A jump that came and went between two pulses shows only in what was written meanwhile.
    waiting = Notice.objects.filter(due_at__isnull=False, created_at__gt=future)
    if step < outages.SHORTEST_OUTAGE and not waiting.exists():
        return
    put_back.limit_deadlines(now, step)
    _bring_in_work(now)
    if outages.forget_long_gap_around(now):
        _redate_what_was_made_after(now)
    # Web servers whose clocks disagree come here at every pulse, and must still limit players.
    lately = (now - REPORTED_FOR, now + REPORTED_FOR)
    if not Pulse.objects.filter(part=Pulse.Part.PUT_BACK, at__range=lately).exists():
        Tab.objects.update(whole_at={})
        cache.clear()  # sign-in throttles
    Pulse.objects.filter(at__gt=now).update(at=F("at") - step)  # each keeps its age
    _limit(Pulse.objects.all(), "at", now)
    Pulse.note(Pulse.Part.PUT_BACK)
    logger.warning("The clock was put back. Deadlines and waiting work were brought in to match.")


def _bring_in_work(now: datetime) -> None:
    """Workers put off again whatever is not really due, such as a digest."""
    _limit(Notice.objects.filter(due_at__isnull=False), "created_at", now)
    _limit(Notice.objects.all(), "due_at", now + timedelta(seconds=settings.BUTTONMEN_MAIL_DELAY))
    _limit(Notice.objects.all(), "push_at", now)
    _limit(Mail.objects.all(), "due_at", now + LEASE)  # a worker may be sending it
    _limit(Player.objects.all(), "last_active_at", now)  # mail waits while they are active
    _limit(Job.objects.unfinished(), "held_until", now)
    _limit(Job.objects.unfinished(), "worked_at", now)
    _limit(Ledger.objects.all(), "fitted_at", now)


def _redate_what_was_made_after(now: datetime) -> None:
    """Use this when a jump forward is undone, or these would head their lists until that date."""
    _limit(Notice.objects.all(), "created_at", now)
    _limit(Mail.objects.all(), "created_at", now)
    _limit(Game.objects.exclude(status=Game.Status.FINISHED), "changed_at", now)


def _limit(rows: models.QuerySet[models.Model], field: str, latest: datetime) -> None:
    rows.filter(**{f"{field}__gt": latest}).update(**{field: latest})
