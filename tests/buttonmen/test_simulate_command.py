"""`python -m buttonmen`, with the arguments that a user would type."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from buttonmen.__main__ import main

ROOT = Path(__file__).parents[2]
SIMULATE = [sys.executable, "-m", "buttonmen", "simulate"]
STRONG, WEAK = "M(20) M(20)", "(1)"


def simulate(*arguments):
    """Run the command in this process, and return what a process of its own would."""
    with redirect_stdout(StringIO()) as output, redirect_stderr(StringIO()) as errors:
        try:
            status = main(["simulate", *arguments])
        except SystemExit as stop:
            status = stop.code
    return subprocess.CompletedProcess(arguments, status, output.getvalue(), errors.getvalue())


def test_json_is_all_that_is_printed():
    command = [*SIMULATE, "(20) (20) (20) (20)", "n(1)", "--games", "7", "--seed", "1", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=60)
    assert done.stdout == '{"games": 7, "wins": [7, 0], "draws": 0}\n'
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("form", "buttons", "wins"),
    [
        ("tag-team", [WEAK, STRONG] * 2, [0, 2]),
        ("Fifth-Wheel", [STRONG, WEAK] * 2 + ["`(1)"], [2, 0]),
        ("royale", [WEAK, f"{WEAK} {WEAK}", STRONG, f"{STRONG} (4)"], [0, 2]),
        ("chaos", [WEAK, STRONG, "w(1)"], [0, 2, 0]),
    ],
)
def test_every_format_counts_wins_by_team(form, buttons, wins):
    done = simulate(*buttons, "--format", form, "--games=2", "--seed=1", "--json")
    assert json.loads(done.stdout) == {"games": 2, "wins": wins, "draws": 0}


def test_a_game_that_nobody_can_win_is_a_draw():
    done = simulate("d(4)", "d(4)", "--games", "2", "--json")
    assert json.loads(done.stdout) == {"games": 2, "wins": [0, 0], "draws": 2}


def test_the_seed_decides_the_result_whether_a_button_is_named_or_typed():
    def result(avis, seed):
        return json.loads(simulate(avis, "Hammer", "--games=100", "--seed", seed, "--json").stdout)

    assert result("aVIS", "1") == result("d4, d4, d10, d12, x", "1") != result("Avis", "2")


def test_the_summary_gives_each_share_and_the_seed():
    done = simulate("avis", "n(1)", "--games", "20", "--seed", "5")
    assert done.stdout.splitlines() == [
        "20 games of random play, with seed 5",
        "",
        "Avis   20  100.0%",
        "n(1)    0    0.0%",
        "Drawn   0    0.0%",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Avs", "Hammer"], "Did you mean Avis?"),
        (["(4) (200)", "Hammer"], "Die 2, (200)"),
        (["Avis"], "Duel takes 2 buttons, not 1."),
        (["Avis"] * 5 + ["--format=tag-team"], "Tag-Team Wrasslin' takes 4 or 6 buttons, not 5."),
        (["Avis"] * 13 + ["--format=chaos"], "takes 3 to 12 buttons, not 13."),
        (["Avis"] * 5 + ["--format=royale"], "2 to 10 buttons, which cannot be made from 5."),
        (["Avis"] * 2 + ["--format=royale"], "2 to 10 buttons, which cannot be made from 2."),
        (["Avis", "Hammer", "--format=brawl"], "invalid choice: 'brawl'"),
        (["Avis", "Hammer", "--games", "1000001"], "from 1 to 1,000,000"),
        (["Avis", "Hammer", "--seed", "lucky"], "--seed: Give a whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    done = simulate(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_terminal_sees_progress_and_then_a_sentence_after_ctrl_c():
    screen, terminal = pty.openpty()
    shown = b""

    def wait_for(text):
        nonlocal shown
        while text not in shown:
            assert select.select([screen], [], [], 30)[0], shown
            shown += os.read(screen, 4096)

    with subprocess.Popen(
        [*SIMULATE, "Avis", "Hammer", "--games", "1,000,000", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        cwd=ROOT,
        env=os.environ | {"TERM": "xterm"},
        # A test run in the background would otherwise hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_for(b"/1000000")
            process.send_signal(signal.SIGINT)
            wait_for(b" of 1,000,000 games.")
            assert (process.wait(30), process.stdout.read()) == (130, b"")
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
    assert b"Traceback" not in shown


def test_each_seat_can_have_a_level():
    done = simulate("Avis", "Avis", "--games", "6", "--seed", "1", "--players", "Easy, medium")
    assert done.stdout.startswith("6 games of easy against medium play")
    easy, medium = (int(line.split()[1]) for line in done.stdout.splitlines()[2:4])
    assert easy < medium


@pytest.mark.parametrize(
    ("levels", "reason"), [("best", "'best' is not easy, medium"), ("easy,hard,easy", "2 seats")]
)
def test_levels_that_do_not_fit_are_refused(levels, reason):
    done = simulate("Avis", "Hammer", "--players", levels)
    assert (done.returncode, reason in done.stderr) == (2, True)
