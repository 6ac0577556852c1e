"""The Celery task that deletes expired rows. Notices, mail and advice have their own tasks."""

from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.guest_departures import clear_idle_guests
from accounts.guests.creating import GUESTS_PER_NETWORK
from accounts.models import GuestArrival, Session
from accounts.safety import reports
from analysis.models import Job
from api.responder import logins
from api.responder.models import Login
from games.catalogue.importing import uploads
from games.clocks import outages
from infra.batch_delete import BATCH_SIZE, delete_in_batches
from notifications.preferences.push_devices import forget_devices_of

JOB_RETENTION = timedelta(days=30)


@shared_task(name="site.clear_expired")
def clear_expired() -> None:
    """Delete idle guests, and expired sessions, logins, reports, jobs, uploads and cache rows."""
    now = outages.trusted_time()
    clear_idle_guests(now)
    delete_in_batches(GuestArrival.objects.filter(arrived_at__lt=now - GUESTS_PER_NETWORK.period))
    sessions = Session.objects.filter(expire_date__lt=now)
    forget_devices_of(sessions)
    delete_in_batches(sessions)
    delete_in_batches(Login.objects.filter(made_at__lt=now - logins.LIFETIME))
    delete_in_batches(reports.expired())
    # A review or a simulation took long to make, and people share links to it.
    disposable = Q(status=Job.Status.FAILED) | Q(status=Job.Status.DONE, kind=Job.Kind.BOARD)
    delete_in_batches(Job.objects.filter(disposable, asked_at__lt=now - JOB_RETENTION))
    uploads.delete_expired(now)
    _clear_cache()
    if connection.vendor == "sqlite":  # PostgreSQL's autovacuum does its own
        refresh_planner_statistics()


@transaction.atomic
def refresh_planner_statistics() -> None:
    """Have SQLite sample each index, so that it plans queries for the tables as they now are.

    Before SQLite 3.46, `PRAGMA optimize` would pass over tables that this connection has not read.
    """
    with connection.cursor() as cursor:
        # Other connections read the statistics again only when the schema changes.
        cursor.execute("DROP TABLE IF EXISTS sqlite_stat1")
        cursor.execute("PRAGMA analysis_limit = 1000")
        cursor.execute("ANALYZE")


def _clear_cache() -> None:
    """Delete expired cache entries.

    Django does so only when the table is full, and counts its rows at every write until then.
    """
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    batch = f"SELECT cache_key FROM {table} WHERE expires < %s LIMIT {BATCH_SIZE}"
    delete = f"DELETE FROM {table} WHERE expires < %s AND cache_key IN ({batch})"
    with connection.cursor() as cursor:
        while True:
            cursor.execute(delete, [now, now])
            if not cursor.rowcount:
                return
