"""Replace Django's `migrate` command with one that is safe to interrupt."""

from infra.internals.atomic_migrate import AtomicMigrateCommand


class Command(AtomicMigrateCommand):
    pass
