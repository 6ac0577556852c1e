from typing import get_args

import pytest

from buttonmen import Focus, Surrender, events, narrate
from buttonmen.words import points
from tests.support.notation import ANN, BOB, NAMES, die, new_game, row, skill, table

SENTENCES = {
    "Bob chose dice sizes.": events.SizesChosen(BOB),
    "Round 2. Ann rolled 3 on a d4, 5 on a d6 and 1 on a d7. Bob rolled 9 on a twin d4+d6.": (
        events.RoundBegan(2, (row("(4):3 (6):5 (X=7):1"), row("(4,6):9")))
    ),
    "Ann won the initiative.": events.InitiativeWon(ANN),
    "Bob won the toss for the initiative.": events.InitiativeWon(BOB, tossed=True),
    "The opening rolls tied exactly.": events.InitiativeTied(),
    "Ann turned a Focus d8 down from 6 to 2.": events.TurnedDown(ANN, die("f(8):6"), 2, "Focus"),
    "Bob let the initiative stand.": events.Declined(BOB),
    "Bob took a Poison d8 showing 7 with a Shadow attack from a Shadow Stinger d10 showing 2.": (
        events.Attacked(BOB, ANN, "Shadow", row("sg(10):2"), row("p(8):7"))
    ),
    "The d6 rerolled from 5 to 2.": events.Rerolled(ANN, die("(6):5"), die("(6):2")),
    "The d6 rerolled to 5 again.": events.Rerolled(ANN, die("(6):5"), die("(6):5")),
    "Ann passed.": events.Passed(ANN),
    "Bob surrendered the round.": events.Surrendered(BOB),
    "Bob won round 3, 12½ to \N{MINUS SIGN}4.": events.RoundEnded(3, (BOB,), (-8, 25)),
    "Ann won round 1.": events.RoundEnded(1, (ANN,), None),
    "Round 4 was a draw, 10 to 10.": events.RoundEnded(4, (), (20, 20)),
    "Round 4 was a draw.": events.RoundEnded(4, (), None),
    "Bob won the game, 3 to 1.": events.GameEnded((BOB,), (1, 3), team=1),
    "The game ended in a draw.": events.GameEnded((), (2, 1)),
}


@pytest.mark.parametrize(("sentence", "event"), SENTENCES.items(), ids=SENTENCES)
def test_an_event_reads_as_a_sentence(sentence, event):
    assert narrate(event, NAMES) == sentence


def test_every_kind_of_event_has_a_sentence_above():
    assert {type(event) for event in SENTENCES.values()} == set(get_args(events.Event))


def test_a_winning_move_is_told_from_the_attack_to_the_end_of_the_game():
    game = table("(6):3 (8):5", "(10):8", wins_needed=(1, 1)).play(skill(0, 1, on=0), rolls=[1, 2])
    assert game.log == [
        "Ann took a d10 showing 8 with a Skill attack from a d6 showing 3 and a d8 showing 5.",
        "The d6 rerolled from 3 to 1.",
        "The d8 rerolled from 5 to 2.",
        "Ann won round 1, 17 to 0.",
        "Ann won the game, 1 to 0.",
    ]


def test_a_full_tie_is_told_before_the_next_roll():
    assert new_game("(6)", "(8)", rolls=[3, 3, 2, 1]).log == [
        "Round 1. Ann rolled 3 on a d6. Bob rolled 3 on a d8.",
        "The opening rolls tied exactly.",
        "Round 1 was a draw.",
        "Round 2. Ann rolled 2 on a d6. Bob rolled 1 on a d8.",
        "Bob won the initiative.",
    ]


def test_only_the_focus_dice_that_moved_are_told():
    game = new_game("f(8) f(6)", "(6)", rolls=[6, 5, 3]).play(Focus({0: 6, 1: 2}))
    assert game.log == ["Ann turned a Focus d6 down from 5 to 2.", "Ann won the initiative."]


def test_the_winners_rounds_come_first_even_when_they_are_fewer():
    game = table("(6):3", "(6):3", wins_needed=(3, 1), wins=(2, 0)).play(Surrender())
    assert game.log[-1] == "Bob won the game, 1 to 2."


@pytest.mark.parametrize(
    ("halves", "text"),
    [
        (0, "0"),
        (1, "½"),
        (24, "12"),
        (25, "12½"),
        (-1, "\N{MINUS SIGN}½"),
        (-7, "\N{MINUS SIGN}3½"),
    ],
)
def test_half_points_are_written_as_fractions(halves, text):
    assert points(halves) == text
