"""docs/operators/running.md lists every variable that the site reads, with its true default."""

import json
import re
import subprocess
import sys

from tests.support.server import ROOT, environment

LOAD = """
import json, os, sys
read, get = set(), os.environ.get
def noting(name, *default):
    if sys._getframe(1).f_globals["__name__"].startswith("buttonmen_site"):
        read.add(name)
    return get(name, *default)
os.environ.get = noting
import buttonmen_site.settings as settings
values = {k: v for k, v in vars(settings).items() if k.isupper() and k != "LOGGING"}
print(json.dumps([sorted(read), values], default=str))
"""
TABLE = (
    (ROOT / "docs/operators/running.md")
    .read_text()
    .partition("## Settings")[2]
    .partition("\n## ")[0]
)
DEFAULTS = dict(re.findall(r"^\| `([A-Z_]+)` \| (.*?) \|", TABLE, re.MULTILINE))


def load(folder, **variables):
    """The names that the settings read, and the values that they end with."""
    env = environment(**dict.fromkeys(DEFAULTS, "") | {"BUTTONMEN_DATA": folder} | variables)
    env["PYTHONHASHSEED"] = "0"  # so that a set prints the same twice
    return json.loads(subprocess.check_output([sys.executable, "-c", LOAD], env=env, cwd=ROOT))


def test_the_table_and_the_code_agree(tmp_path):
    read, unset = load(tmp_path)
    assert set(read) - {"BUTTONMEN_DEMO"} == set(DEFAULTS)  # `--demo` sets that one

    stated = {
        name: value[1].replace("HOST", "localhost")
        for name, default in DEFAULTS.items()
        if name != "BUTTONMEN_DATA" and (value := re.search("`(.*?)`", default))
    }
    assert len(stated) >= 4
    assert load(tmp_path, **stated)[1] == unset

    assert unset["DATABASES"]["default"]["NAME"] == str(tmp_path / "buttonmen.sqlite3")
    assert unset["SECRET_KEY"] == (tmp_path / "secret-key").read_text()
    assert unset["EMAIL_FILE_PATH"] == str(tmp_path / "mail")
    assert unset["CELERY_BROKER_URL"].startswith("memory:")
