"""The task that deletes expired rows."""

from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Session
from accounts.suspension_and_deletion import suspend
from analysis.models import Job
from api.responder.logins import start_login
from api.responder.models import Login
from buttonmen_site.celery import app
from buttonmen_site.tasks import clear_expired
from infra.batch_delete import BATCH_SIZE


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_expired_logins_go_a_few_at_a_time_and_others_stay(ann, bob, signed_in):
    browser = signed_in(ann)
    expired = (Session(session_key=n, expire_date=days_ago(1)) for n in range(BATCH_SIZE + 1))
    Session.objects.bulk_create(expired)
    for player, age in [(ann, 364), (bob, 366)]:
        start_login(player)
        Login.objects.filter(player=player).update(made_at=days_ago(age))

    with CaptureQueriesContext(connection) as queries:
        clear_expired()
    assert sum(q["sql"].startswith('DELETE FROM "accounts_session"') for q in queries) == 2
    assert Session.objects.get().pk == browser.session.session_key
    assert Login.objects.get().player == ann


def test_old_positions_and_failures_go_and_reviews_and_simulations_stay(db):
    jobs = {
        (kind, status, age) for kind in Job.Kind for status in Job.Status for age in ("29", "31")
    }
    for kind, status, age in jobs:
        key = f"{status} {age}"
        Job.objects.create(
            kind=kind, status=status, key=key, question=0, asked_at=days_ago(int(age))
        )
    clear_expired()
    left = {(job.kind, *job.key.split()) for job in Job.objects.all()}
    assert jobs - left == {("board", "done", "31"), *((kind, "failed", "31") for kind in Job.Kind)}


def test_expired_counts_go_from_the_cache(db):
    cache.set("old", 1, timeout=-60)
    cache.set("new", 2, timeout=60)
    clear_expired()
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT cache_key FROM cache").fetchall() == [(":1:new",)]


def test_all_clearing_is_on_the_schedule():
    app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {clear_expired.name, "notifications.prune", "games.forget_advice"} <= scheduled
    assert scheduled <= set(app.tasks)


def test_signing_a_player_out_everywhere_reads_nobody_elses_session(ann, bob, signed_in):
    signed_in(ann), signed_in(ann), signed_in(bob)
    with CaptureQueriesContext(connection) as queries:
        suspend(ann)
    [only] = [query["sql"] for query in queries if "accounts_session" in query["sql"]]
    assert only.endswith(f'"player_id" = {ann.pk}')
    assert Session.objects.get().player_id == bob.pk
