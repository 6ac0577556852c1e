"""`python -m buttonmen balance`, with the arguments that a user would type."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from buttonmen import Button, catalogue
from buttonmen.__main__ import main
from buttonmen.balance import win_rate
from buttonmen.commands import balance

ROOT = Path(__file__).parents[2]


def test_a_hopeless_recipe_misses_the_standard(capsys, monkeypatch):
    monkeypatch.setattr("buttonmen.balance.legal_buttons", lambda: [catalogue.find("Avis")])
    assert main(["balance", "1", "--games", "2", "--seed", "1"]) == 1
    title, _, row, _, verdict = capsys.readouterr().out.splitlines()
    assert title.startswith("Simulated win rates")
    assert row == "(1)    0.0% ± 38.1  far too weak"
    assert verdict.endswith("0 of 1. The standard is missed.")


def test_one_win_in_two_meets_the_standard(capsys):
    button = Button("", "(4) (4) (10) (12) (12)")
    seed = next(seed for seed in range(20) if win_rate(button, 2, seed=seed).rate == 0.5)
    assert main(["balance", button.recipe, "--games", "2", "--seed", str(seed)]) == 0
    assert capsys.readouterr().out.endswith("1 of 1. The standard is met.\n")


def test_a_result_does_not_depend_on_jobs_batches_or_other_buttons(capsys, monkeypatch):
    main(["balance", "4 6 8 12 20", "--games", "3", "--seed", "1"])
    alone = capsys.readouterr().out.splitlines()[2]
    monkeypatch.setattr(balance, "BATCH", 2)
    main(["balance", "99", "4 6 8 12 20", "--games", "3", "--seed", "1", "--jobs", "2"])
    assert capsys.readouterr().out.splitlines()[3] == alone


def test_a_set_stands_for_its_buttons_and_none_is_checked_twice():
    names = [button.name for button in balance._buttons(["hammer", "SOLDIERS"])]
    assert names[:2] == ["Hammer", "Avis"]
    assert names.count("Hammer") == 1


def test_our_own_fighters_are_the_default(capsys, monkeypatch):
    ours = catalogue.ButtonSet("ours", "Ours", (catalogue.CatalogueButton("Avis", "(4)"),))
    monkeypatch.setattr(catalogue, "original_sets", lambda: (ours,))
    main(["balance", "--games", "1", "--seed", "1"])
    assert capsys.readouterr().out.splitlines()[2].startswith("Avis ")


@pytest.mark.parametrize(("text", "message"), [("Avys", "Did you mean Avis"), ("(4", "In '(4'")])
def test_a_bad_button_is_refused_before_any_game(capsys, text, message):
    assert main(["balance", "Hammer", text]) == 2
    output, errors = capsys.readouterr()
    assert not output
    assert message in errors


@pytest.mark.skipif(sys.platform != "linux", reason="Threads are counted in /proc.")
def test_the_commands_run_numpy_on_one_thread():
    code = "import os, buttonmen.__main__; print(len(os.listdir('/proc/self/task')))"
    bare = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=bare) == b"1\n"
