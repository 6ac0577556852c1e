"""A drill step for an operator's mistakes: a second server, a wrong database, killed commands."""

import sys

from tests.support.failing_commands import MANAGE, killed_at, refused
from tests.support.server import manage


def run(site):
    """Make each mistake beside the running site, which must be unaffected."""
    if not site.is_long:
        return
    print("  An operator's slips: ", end="", flush=True)
    serve = [sys.executable, "-m", "buttonmen_site", "serve", "--port", "0"]
    backup = site.folder / "slips.jsonl.gz"
    if "DATABASE_URL" in site.env:
        forgetful = site.env | {"DATABASE_URL": ""}
        assert "DATABASE_URL is not set" in refused(forgetful, *serve)
        assert "DATABASE_URL is not set" in refused(forgetful, MANAGE, "backup", backup)
    else:
        assert "Another server" in refused(site.env, *serve)
    manage(site.env, "backup", backup)
    assert "The site is running" in refused(site.env, MANAGE, "restore", backup, "--replace")

    spare = site.folder / "spare"
    env = site.env | {"BUTTONMEN_DATA": str(spare), "DATABASE_URL": "", "REDIS_URL": ""}
    record = "django.db.migrations.executor.MigrationExecutor.record_migration"
    killed_at(env, record, "migrate", when="args[1].app_label == 'stats'")
    manage(env, "migrate")

    after_commit = "buttonmen_site.backups.restore_backup.save_old_secret_key"
    killed_at(env, after_commit, "restore", backup, "--replace")
    assert "Run the same restore command again" in refused(env, *serve)
    manage(env, "restore", backup)
    assert (spare / "secret-key").read_text() == (site.folder / "data/secret-key").read_text()
    print("each was refused or finished", flush=True)
