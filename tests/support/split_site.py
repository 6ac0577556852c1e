"""The site as separate processes on PostgreSQL and Redis, with two web servers."""

import shutil
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.support.docker_compose import compose_command
from tests.support.processes import Process
from tests.support.server import ROOT, Server, environment
from tests.support.smtp_server import SmtpServer
from tests.support.temporary_database import fresh_database


@contextmanager
def split_site(prepared, folder):
    """Run the commands of docker-compose.yml. Links in game mail lead to the `first` web server."""
    with ExitStack() as cleanup:
        smtp = SmtpServer()
        smtp.start()
        cleanup.callback(smtp.stop)
        shutil.copytree(prepared["BUTTONMEN_DATA"], folder / "data")
        env = environment(
            BUTTONMEN_DATA=folder / "data",
            BUTTONMEN_MAIL_DELAY=0,
            DATABASE_URL=cleanup.enter_context(fresh_database(copy_of=prepared["DATABASE_URL"])),
            DJANGO_SETTINGS_MODULE="tests.served_settings",
            EMAIL_URL=smtp.url,
            PYTHONPATH=ROOT,
        )

        def start(kind, service, name):
            process = kind(compose_command(service), dict(env), folder / f"{name}.log")
            process.start()
            cleanup.callback(lambda: print(f"== {name}\n{process.output}"))
            cleanup.callback(process.stop)
            return process

        first = start(Server, "web", "first")
        env["SITE_URL"] = first.url
        for service in ("worker", "thinker", "beat"):
            start(Process, service, service)
        yield SimpleNamespace(first=first, second=start(Server, "web", "second"), smtp=smtp)
