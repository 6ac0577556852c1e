"""How the table shows attacks that cost the attacker a die, or that spare a target."""

import pytest

from buttonmen import Attack
from games.web.table.last_move_marks import LastMoveMarks
from tests.support.games import lay_out, move, position
from tests.support.page_reading import words


@pytest.mark.parametrize(
    ("own", "theirs", "targets", "notes", "captures"),
    [
        ("(4):1 (20):9", "M=(12):4 (6):6", (0,), [["", "Taken"], ["Taken", ""]], [1, 1]),
        ("(4):1 $(8):7", "(6):6 (20):3", (1,), [["", "Was 3"], ["", "Stolen"]], [1, 0]),
        ("(4):1 z(99):99", "(4):1 _(98):98", (1, 0), [["", "Was 99"], ["Taken", "Was 98"]], [1, 0]),
    ],
)
def test_dice_are_marked_in_their_old_places(ann, bob, own, theirs, targets, notes, captures):
    game = move(lay_out(ann, bob, own, theirs), 0, Attack((1,), targets))
    marks = LastMoveMarks(game.moves.order_by("-version"))
    rows = [marks.die_slots(n, seat.dice, "") for n, seat in enumerate(position(game).seats)]
    assert [[slot.note for slot in row] for row in rows] == notes
    assert [marks.captures(0), marks.captures(1)] == captures


def test_the_round_card_says_that_a_rebound_took_the_last_die(ann, bob, signed_in):
    game = move(lay_out(ann, bob, "(20):9", "M=(12):4 (6):6"), 0, Attack((0,), (0,)))
    card = words(signed_in(ann).get(game.get_absolute_url()))
    assert "Bob won round 1 Bob took Ann's d20 showing 9: Rebound." in card
