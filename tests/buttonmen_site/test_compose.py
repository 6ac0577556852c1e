"""The site as docker-compose.yml runs it."""

import re
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
import yaml
from psycopg import sql

from tests.support.own_services import Postgres, running
from tests.support.server import ROOT, environment

PASSWORD = "a/b#c?d@e:f%2F$g h'"
CONNECT = "from django.db import connection; connection.ensure_connection()"


@pytest.mark.services
def test_the_site_logs_in_with_a_postgres_password_full_of_punctuation(tmp_path):
    text = (ROOT / "docker-compose.yml").read_text()
    services = yaml.safe_load(text)["services"]

    def variables(service):
        given = services[service]["environment"].items()
        password = re.compile(r"\$\{POSTGRES_PASSWORD:-\w*\}")
        return {k: password.sub(PASSWORD, v) for k, v in given if re.match("PG|POSTGRES|DATAB", k)}

    database, site = variables("postgres"), variables("web")
    with running(Postgres, fsync="off") as server:
        with psycopg.connect(server.url, autocommit=True) as admin:
            user = sql.Identifier(database["POSTGRES_USER"])
            create = sql.SQL("CREATE USER {} PASSWORD {}")
            admin.execute(create.format(user, database["POSTGRES_PASSWORD"]))
            admin.execute(sql.SQL("CREATE DATABASE {}").format(user))
            [(rules,)] = admin.execute("SHOW hba_file")
            address = f"@127.0.0.1:{admin.info.port}/"
        server.stop()
        Path(rules).write_text("host all all 127.0.0.1/32 scram-sha-256\n")
        server.start()
        site["DATABASE_URL"] = site["DATABASE_URL"].replace("@postgres/", address)
        settings = {"DJANGO_SETTINGS_MODULE": "buttonmen_site.settings", "BUTTONMEN_DATA": tmp_path}
        env = environment(**settings, **site)
        subprocess.run([sys.executable, "-c", CONNECT], env=env, cwd=ROOT, check=True, timeout=60)
