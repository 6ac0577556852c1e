"""Reading and checking the environment variables."""

import json
import os
import stat
import subprocess
import sys
from importlib import import_module
from unittest.mock import patch

import pytest

import buttonmen_site.settings
from tests.support.server import ROOT, environment, manage

SETTINGS = "buttonmen_site.settings"
SHOW = """
import json, buttonmen_site.settings as settings
print(json.dumps({k: v for k, v in vars(settings).items() if k.isupper()}, default=str))
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Return a function that reads the settings afresh in this process, with these variables."""
    monkeypatch.setattr(buttonmen_site, "settings", buttonmen_site.settings)  # importing rebinds it

    def read(**variables):
        defaults = {"BUTTONMEN_DATA": tmp_path, "DATABASE_URL": "", "REDIS_URL": ""}
        for name in [each for each in sys.modules if each.startswith(SETTINGS)]:
            monkeypatch.delitem(sys.modules, name)
        with patch.dict(os.environ, environment(**defaults | variables)):
            return vars(import_module(SETTINGS))

    return read


@pytest.fixture
def start_process(tmp_path):
    """Starts a new process that reads the settings."""

    def start(**variables):
        defaults = {"BUTTONMEN_DATA": tmp_path, "DATABASE_URL": "", "REDIS_URL": ""}
        return subprocess.Popen(
            [sys.executable, "-c", SHOW],
            env=environment(**defaults | variables),
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def result(process):
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return json.loads(output)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOWED_HOSTS", "*"),
        ("BUTTONMEN_DATA", __file__),
        ("BUTTONMEN_DATA", "~nobody-of-that-name/games"),
        ("BUTTONMEN_HSTS_SECONDS", "a year"),
        ("BUTTONMEN_RATE_LIMITS", "0"),
        ("BUTTONMEN_MAIL_DELAY", "-1"),
        ("BUTTONMEN_MAIL_DELAY", "nan"),
        ("DATABASE_URL", "mysql://ann:hunter2@localhost/games"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost/games?pooler=yes"),
        ("DEFAULT_FROM_EMAIL", "Button Men"),
        ("DEFAULT_FROM_EMAIL", "ann@club..test"),
        ("EMAIL_URL", "smtp://ann:25#hunter2@mail.test"),
        ("EMAIL_URL", "smtp://ann:hunter2%C3%A9@mail.test"),
        ("EMAIL_URL", "smtp://mail..test"),
        ("SECRET_KEY", "hunter2" * 9 + "\udcff"),
        ("EMAIL_URL", "localhost:25"),
        ("EMAIL_URL", "smtp://ann:hunter2"),
        ("REDIS_URL", "redis://:hunter2@localhost/games"),
        ("REDIS_URL", "redis://:hunter2@localhost/0?timeuot=5"),
        ("SECRET_KEY", "hunter2"),
        ("SITE_URL", "club.test"),
        ("SITE_URL", "https://club.test/games"),
        ("SITE_URL", "https://[club"),
        ("BUTTONMEN_PUSH_SERVICES", "push.example.org"),
    ],
)
def test_a_malformed_variable_is_named_in_one_sentence_with_no_password(load, capfd, name, value):
    with pytest.raises(SystemExit) as refusal:
        load(**{name: value})
    [sentence] = refusal.value.code.splitlines()
    assert sentence.startswith(f"{name} must ")
    assert "hunter2" not in sentence
    assert capfd.readouterr() == ("", "")


def test_a_refused_process_prints_only_that_sentence(start_process):
    process = start_process(EMAIL_URL="smtp://ann:hunter2")
    [sentence] = process.communicate()[1].splitlines()
    assert (process.returncode, sentence.startswith("EMAIL_URL must ")) == (1, True)


def test_processes_that_start_together_share_one_private_secret_key(start_process, tmp_path):
    racers = [start_process() for _ in range(4)]
    keys = {result(racer)["SECRET_KEY"] for racer in racers}
    [file] = tmp_path.iterdir()
    assert keys == {file.read_text()}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_https_site_passes_djangos_checks_for_deployment_with_none_silenced(tmp_path):
    production = environment(BUTTONMEN_DATA=tmp_path, SITE_URL="https://club.test")
    said = manage(production, "check", "--deploy", "--fail-level=DEBUG")
    assert said == "System check identified no issues (0 silenced).\n"


def test_a_database_may_be_reached_by_its_socket(load):
    settings = load(DATABASE_URL="postgres://ann@%2Frun%2Fpostgresql/games")
    assert settings["DATABASES"]["default"]["HOST"] == "/run/postgresql"


def test_a_site_url_is_tidied(load):
    assert load(SITE_URL=" HTTPS://Club.test:443/ ")["SITE_URL"] == "https://club.test"


@pytest.mark.parametrize(
    ("scheme", "port", "starttls", "ssl"),
    [("smtp", 25, False, False), ("smtp+tls", 587, True, False), ("smtps", 465, False, True)],
)
def test_the_mail_scheme_sets_the_port_and_encryption(load, scheme, port, starttls, ssl):
    settings = load(EMAIL_URL=f"{scheme}://ann%40club.test:a+b%2F@mail.test")
    names = ["PORT", "USE_TLS", "USE_SSL", "HOST_USER", "HOST_PASSWORD"]
    expected = [port, starttls, ssl, "ann@club.test", "a+b/"]
    assert [settings[f"EMAIL_{name}"] for name in names] == expected


@pytest.mark.parametrize(("delay", "every"), [("", 5), (8, 2), (0, 0.5)])
def test_a_short_mail_delay_is_swept_more_often(load, delay, every):
    schedule = load(BUTTONMEN_MAIL_DELAY=delay)["CELERY_BEAT_SCHEDULE"]
    assert schedule["notifications.send_due"]["schedule"] == every
