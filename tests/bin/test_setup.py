"""The scripts' set-up of .venv, tried on a tiny project whose one pin is a local wheel."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.server import ROOT, environment


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a clone"
    shutil.copytree(ROOT / "bin", folder / "bin")
    (folder / "manage.py").write_text("import dice; print(dice.VERSION)")
    return folder


def pin(project, version):
    info = f"dice-{version}.dist-info"
    with zipfile.ZipFile(project / f"dice-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("dice.py", f"VERSION = {version}")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: dice\nVersion: {version}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "dice.py,,")
    (project / "requirements.txt").write_text(f"dice=={version}\n")


def manage(project, **variables):
    env = environment(PIP_NO_INDEX=1, PIP_FIND_LINKS=project.as_uri(), **variables)
    return subprocess.run(
        [project / "bin/manage"], env=env, cwd="/", capture_output=True, text=True, timeout=120
    )


def path_with_python(tmp_path, script):
    """A PATH whose only Python is this shell script."""
    folder = tmp_path / "path"
    folder.mkdir()
    for tool in ("dirname", "realpath"):
        (folder / tool).symlink_to(shutil.which(tool))
    (folder / "python3").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "python3").chmod(0o755)
    return folder


def test_it_installs_once_and_again_when_a_pin_changes_or_an_install_was_cut_short(project):
    pin(project, 1)
    assert manage(project).stdout == "1\n"
    assert manage(project).stderr == ""

    (project / ".venv/mine").touch()
    pin(project, 22)
    assert manage(project).stdout == "22\n"

    next(project.glob(".venv/lib/*/site-packages/dice.py")).unlink()
    (project / ".venv/installing").touch()
    assert manage(project).stdout == "22\n"
    assert (project / ".venv/mine").exists()


def test_an_old_python_is_explained(project, tmp_path):
    done = manage(project, PATH=path_with_python(tmp_path, "exit 1"))
    assert done.returncode == 1
    assert "needs Python 3.11 or later" in done.stderr


def test_a_missing_venv_module_is_explained(project, tmp_path):
    script = f'case "$*" in *ensurepip*) exit 1;; esac; exec "{sys.executable}" "$@"'
    done = manage(project, PATH=path_with_python(tmp_path, script))
    assert done.returncode == 1
    assert "apt install python3-venv" in done.stderr
