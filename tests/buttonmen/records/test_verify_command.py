import json

import pytest

from buttonmen.__main__ import main
from buttonmen.records import files
from tests.support.random_records import data_of, random_record

RECORD = random_record(1)


@pytest.fixture
def run(tmp_path, capsys):
    def verify(contents):
        path = tmp_path / "game.json"
        if contents is not None:
            path.write_bytes(
                contents if isinstance(contents, bytes) else json.dumps(contents).encode()
            )
        return main(["verify", str(path)]), "".join(capsys.readouterr())

    return verify


def test_a_file_verifies_the_same_however_it_was_saved(run):
    text = files.write_record(RECORD).replace("Player 0", "Zoë 🎲")
    status, said = run(text.encode())
    assert status == 0
    assert said.startswith("Verified: every roll matches the seed.\n")
    assert RECORD.seal in said
    for saved in (
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
    ):
        assert run(saved) == (0, said)


def test_a_bad_roll_and_a_move_told_differently_have_their_own_statuses(run):
    data = data_of(RECORD)
    data["moves"][-1]["position"]["ties"] = 7
    status, said = run(data)
    assert (status, "today's rules would tell" in said) == (3, True)
    move = next(move for move in data["moves"] if move["draws"])
    move["draws"][0]["result"] += 1
    status, said = run(data)
    assert (status, f"- Move {move['number']}, roll 1" in said) == (1, True)
    assert "- Today's rules would tell" in said


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (None, "No such file"),
        (b"", "It is empty."),
        (b"<!doctype html>", "not JSON"),
        (files.write_record(RECORD).encode()[:500], "cut short"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        (b"[" * 100_000, "nested too deeply"),
        ([1, 2], "format is not given"),
        ({"format": 2, "moves": "anything"}, "It is in format 2"),
        ({"format": 1}, "missing required field `game`"),
        (data_of(RECORD) | {"seed": None}, "only when the game ends"),
        (data_of(RECORD) | {"seed": "\ud800"}, "damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_checked_is_refused_with_the_cause(run, contents, cause):
    status, said = run(contents)
    assert (status, cause in said) == (2, True)


def test_a_file_past_the_limit_is_refused(run, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_MB", 1)
    status, said = run(b" " * 1_000_001)
    assert (status, "larger than 1 MB" in said) == (2, True)
