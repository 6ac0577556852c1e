"""Both ways to install, in a new environment. It needs a package index, so it runs only by name."""

import re
import subprocess
import sys
import venv

import pytest

from tests.support.http_visitor import Visitor, receive_json
from tests.support.server import ROOT, Server, environment


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as one commit, without what git ignores."""
    copy = tmp_path / "repository"
    git = ["git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run("git", "init", copy)
    (copy / ".git/info/exclude").write_text(".venv\n")
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--message=All")
    return copy


def play(site):
    """Gives Ann, Bob, and the path of a game in which only she has chosen her size."""
    ann, bob = Visitor(site, "Ann"), Visitor(site, "Bob")
    game = ann.challenge("Bob")
    bob.send(f"{game}join/")
    with bob.listen(f"/live{game}") as table:
        stamp = receive_json(table)
        choose(ann, game, seat=0)
        assert receive_json(table) != stamp
    return ann, bob, game


def choose(player, game, seat):
    version = re.search(r'name="version" value="(\d+)"', player.http.get(game).text)[1]
    return player.send(game, seat=seat, version=version, move="choose", **{"swing-X": 9}).text


def check_files(visitor, game):
    for path in ["/", game, "/buttons/avis/", "/rules/", "/stats/", "/api/v1/docs"]:
        linked = re.findall(r'"(/static/.*?)"', visitor.http.get(path).raise_for_status().text)
        assert linked, path
        for file in linked:
            visitor.http.get(file).raise_for_status()
    visitor.http.get("/service-worker.js").raise_for_status()


def test_a_game_begun_on_a_wheel_goes_on_with_an_install_from_git(repository, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    pip, command = [sys.executable, "-m", "pip"], tmp_path / "venv/bin/buttonmen"
    install = [*pip, "--python", tmp_path / "venv/bin/python", "install", "--no-compile"]
    env = environment(BUTTONMEN_DATA=tmp_path / "data", DATABASE_URL="", REDIS_URL="")
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        env.pop(name, None)

    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("buttonmen-*.whl")
    # uv fetches the wheel's dependencies in a fraction of pip's time.
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", tmp_path / "venv/bin/python"]
    run(*uv, "--constraint", ROOT / "requirements.txt", wheel, env=env)
    site = Server([command, "serve"], env, tmp_path / "output")
    try:
        site.start()
        ann, bob, game = play(site)
        check_files(ann, game)
        site.stop()

        run(*install, "--no-deps", "--force-reinstall", f"git+{repository.as_uri()}", env=env)
        collected = (site.data / "static/.sources").read_text()
        site.start()
        assert (site.data / "static/.sources").read_text() == collected  # it has the same files
        assert "Ann rolled" in choose(bob, game, seat=1)
        check_files(bob, game)
    finally:
        site.stop()
        print(site.output)
    assert "Traceback" not in site.output
