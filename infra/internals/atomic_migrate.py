"""Django's `migrate`, made safe to interrupt.

Django commits a migration that has deferred SQL, such as an index, before it records it. Here each
migration shares one transaction with its record.
"""

from contextlib import ExitStack
from copy import copy
from typing import Any

from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor


class AtomicMigrateCommand(migrate.Command):
    _applying: Migration | None = None

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with ExitStack() as self._transaction:
                super().handle(*args, **options)
        except DatabaseError as error:
            failed, self._applying = self._applying, None
            is_repeat = "already exists" in str(error) or "duplicate column" in str(error)
            if not (failed and is_repeat and _record_if_applied(failed)):
                raise
            self.handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        """Open a transaction as each migration starts, and commit it once that is recorded."""
        if action in ("apply_start", "unapply_start") and migration.atomic:
            self._applying = migration if action == "apply_start" else None
            # SQLite changes tables only with its checks off, which a transaction cannot switch.
            self._transaction.enter_context(connection.constraint_checks_disabled())
            self._transaction.enter_context(transaction.atomic())
        elif action in ("apply_success", "unapply_success"):
            self._transaction.close()
            self._applying = None
        super().migration_progress_callback(action, migration, fake)


def _record_if_applied(migration: Migration) -> bool:
    """Record the migration and return True if all its tables and columns exist.

    An interruption of release 0.1 could leave one applied but not recorded.
    """
    executor = MigrationExecutor(connection)
    as_initial: Any = copy(migration)
    as_initial.initial = True  # Django looks for the tables of initial migrations only
    as_initial.operations = [  # without auth's User, for which it would look for our Player
        step for step in migration.operations if "swappable" not in getattr(step, "options", {})
    ]
    is_applied, _ = executor.detect_soft_applied(None, as_initial)
    if is_applied:
        executor.recorder.record_applied(migration.app_label, migration.name)
    return is_applied
