from typing import get_args

import pytest

from buttonmen import Focus, Surrender, events, narrate, parse_recipe
from buttonmen.english import format_points
from tests.support.notation import (
    ANN,
    BOB,
    NAMES,
    PLAYERS,
    die,
    new_game,
    row,
    skill,
    strike,
    table,
)

SENTENCES = {
    "Ann's recipe for this game is (4) B(X).": events.RecipeSettled(ANN, parse_recipe("(4) B(X)")),
    "Both players accepted their Auxiliary dice.": events.AuxiliarySettled(None),
    "Ann declined, so nobody plays an Auxiliary die.": events.AuxiliarySettled(ANN),
    "Bob brought in p(X) from reserve.": events.ReserveChosen(BOB, *parse_recipe("p(X)")),
    "Bob swapped no die: Sideboard.": events.Answered(BOB, "Sideboard"),
    "Bob brought in nothing from reserve.": events.ReserveChosen(BOB, None),
    "Bob chose dice for the round.": events.SizesChosen(BOB),
    "Bob kept the initiative.": events.InitiativeKept(BOB),
    "Ann turned a Rush d8 down from 6 to 2: Focus.": events.Turned(ANN, die("#(8):6"), 2, "Focus"),
    "Bob's d8 showing 3 counted as 5: Armor.": events.Counted(BOB, die("(8):3"), 5, ("Armor",)),
    "The Trip failed, 3 against 9.": events.Tripped(ANN, die("t(4):3"), die("(12):9"), False),
    "Ann attacked with a d6 showing 5, but Bob's Jurai was guarding a d4 showing 2. "
    "The attack was cancelled, and Ann must move again without that die.": (
        events.AttackCancelled(ANN, BOB, row("(6):5"), die("(4):2"), "Jurai")
    ),
    "Ann borrowed Bob's d4 showing 2 for the attack.": events.Borrowed(ANN, BOB, die("(4):2"), 0),
    "Bob dodged with the Dodge d8, but lost the d4.": (
        events.Dodged(BOB, row("_(8):1 (4):2"), (0,))
    ),
    "Bob took Ann's d12 showing 9: Rebound.": (
        events.AttackerCaptured(BOB, ANN, die("(12):9"), 0, "Rebound")
    ),
    "Ann stole Bob's d8 showing 2, and the Thief d5 left play.": (
        events.Stolen(ANN, BOB, die("(8):2"), die("$(5):5"))
    ),
    "Ann swapped a Teleport d4 showing 3 for an Ornery d8 showing 7.": (
        events.Teleported(ANN, BOB, die("T(4):3"), die("o(8):7"))
    ),
    "Bob's d2 shrank to 1 side: Weak.": events.Changed(BOB, die("h(2):2"), row("h(1):2"), "Weak"),
    "Bob's d8 stayed at 3: Konstant.": events.Stayed(BOB, die("k(8):3"), "Konstant"),
    "Ann earned an extra turn: Time and Space.": events.ExtraTurn(ANN, "Time and Space"),
    "Round 2. Ann rolled 3 on a d4, 5 on a d6 and 1 on a d7. Bob rolled 9 on a twin d4+d6.": (
        events.RoundBegan(2, (row("(4):3 (6):5 (X=7):1"), row("(4,6):9")))
    ),
    "Ann won the initiative.": events.InitiativeWon(ANN),
    "Bob won the toss for the initiative.": events.InitiativeWon(BOB, tossed=True),
    "The opening rolls tied exactly.": events.InitiativeTied(),
    "Ann turned a Focus d8 down from 6 to 2.": events.Turned(ANN, die("f(8):6"), 2, "Focus"),
    "Bob let the initiative stand.": events.Declined(BOB),
    "Bob took a Poison d8 showing 7 with a Shadow attack from a Shadow Stinger d10 showing 2.": (
        events.Attacked(BOB, ANN, "Shadow", row("sg(10):2"), row("p(8):7"))
    ),
    "The d6 rerolled from 5 to 2.": events.Rerolled(ANN, die("(6):2"), 5),
    "The d6 rerolled to 5 again.": events.Rerolled(ANN, die("(6):5"), 5),
    "Bob won the initiative. A Giant never goes first, whatever Ann rolled.": (
        events.InitiativeWon(BOB, giants=(ANN,))
    ),
    "Ann made a secret choice.": events.Decided(ANN),
    "Ann and Bob entered the ring.": events.RingSet((ANN, BOB)),
    "Bob brought in Avis.": events.BroughtIn(BOB, "Avis"),
    "Ann punked Bob.": events.Punked(ANN, BOB),
    "Ann tagged in for Bob, matching a d8 showing 5 with a d4 showing 2 and a d6 showing 3.": (
        events.Tagged(ANN, BOB, row("(4):2 (6):3"), die("(8):5"))
    ),
    "Ann regained an Ornery d8, and rolled 5.": events.Regained(ANN, die("o(8):5")),
    "Ann spent the turn on a reroll.": events.Rested(ANN),
    "After two passes in a row, Bob rerolled every die.": events.Reshuffled(BOB),
    "Bob, the referee, was knocked out. Anyone may now attack anyone.": events.RefereeOut(BOB),
    "Ann stepped into the ring.": events.SteppedIn(ANN),
    "Ann was pinned.": events.Pinned(ANN),
    "Ann was knocked out.": events.KnockedOut(ANN),
    "Ann's Avis was knocked out.": events.KnockedOut(ANN, "Avis"),
    "Everyone passed.": events.Stalled(),
    "The limit of 400 turns was reached.": events.Stalled(400),
    "Bob resigned.": events.Resigned(BOB),
    "Bob ran out of time.": events.Resigned(BOB, timed_out=True),
    "Nobody had won after 200 rounds, which is the limit.": events.OutOfRounds(200),
    "Bob won the game.": events.GameEnded((BOB,), (2, 0), team=1, forfeit=True),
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


def test_with_more_than_two_at_the_table_a_target_is_named_by_its_owner():
    hit = events.Attacked(ANN, BOB, "Speed", row("z(8):5"), row("(4):2 (6):3"))
    assert narrate(hit, PLAYERS) == (
        "Ann took Bob's d4 showing 2 and d6 showing 3 "
        "with a Speed attack from a Speed d8 showing 5."
    )
    swap = events.Teleported(ANN, BOB, die("T(4):3"), die("(8):7"))
    assert narrate(swap, PLAYERS) == "Ann swapped a Teleport d4 showing 3 for Bob's d8 showing 7."


def test_the_log_says_why_a_giant_lost_the_initiative_but_not_a_toss_with_another():
    assert new_game("(6)", "(6)", [1, 6], specials=("giant", "")).log[-1] == (
        "Bob won the initiative. A Giant never goes first, whatever Ann rolled."
    )
    assert new_game("(6)", "(6)", [1, 6, BOB], specials=("giant", "giant")).log[-1] == (
        "Bob won the toss for the initiative."
    )


def test_the_log_says_why_a_game_is_drawn_after_round_200():
    assert table("(6):5", "(4):2", round=200).play(Surrender()).log[-2:] == [
        "Nobody had won after 200 rounds, which is the limit.",
        "The game ended in a draw.",
    ]


def test_a_trip_says_whose_die_changed_and_why():
    assert strike("tm(6):1", "Trip", "H(10):9", [5, 4, 11]).log == [
        "Ann went for a Mighty d10 showing 9 with a Trip attack from a Trip Morphing d6 showing 1.",
        "The Trip Morphing d6 rerolled from 1 to 5.",
        "Bob's d10 grew to 12 sides: Mighty.",
        "Bob's Mighty d12 rerolled from 9 to 4: Trip.",
        "The Trip took the Mighty d12, 5 against 4.",
        "Ann's d6 grew to 12 sides: Morphing.",
        "The new Trip Morphing d12 rolled 11.",
    ]


def test_a_die_that_is_remade_is_told_step_by_step():
    assert strike("nB(9):4", "Berserk", "%G(6):4", [1, 2, 3]).log[1:] == [
        "Ann's d9 lost Berserk.",
        "Ann's d9 shrank to 5 sides: Berserk.",
        "Ann's d5 split into a Null d3 and a Null d2: Radioactive.",
        "Bob's d6 gained Null.",
        "The new Null d3 rolled 1.",
        "The new Null d2 rolled 2.",
        "Bob's new Radioactive d6 rolled 3: Rage.",
    ]


def test_a_boom_is_told_with_the_rerolls_that_it_causes():
    assert strike("b(6):1", "Boom", "(8):7", [2, 3], beside="o(4):4").log[1:] == [
        "Ann's d6 left play: Boom.",
        "Bob's d8 rerolled from 7 to 2: Boom.",
        "Ann's Ornery d4 rerolled from 4 to 3: Ornery.",
    ]


def test_fire_help_is_told_from_both_ends():
    game = strike("kF(8):3 (4):4", "Skill", "(10):9", [1], beside="F(6):6", fire={2: 4})
    assert game.log[1:3] == [
        "Ann turned a Fire d6 down from 6 to 4.",
        "Ann turned a Konstant Fire d8 up from 3 to 5: Fire.",
    ]


@pytest.mark.parametrize(
    ("attacker", "target", "sentence"),
    [
        ("D(6):5", "p(8):1", "Ann's d6 became a Poison d8: Doppelganger."),
        ("m(6):5", "(C):2", "Ann's d6 became a Morphing Wildcard: Morphing."),
        ("m(6):5", "(X=6):1", "Ann's d6 became a (X=6): Morphing."),
    ],
)
def test_a_change_of_form_names_what_the_die_became(attacker, target, sentence):
    assert strike(attacker, "Power", target, [1]).log[1] == sentence


def test_cards_go_by_their_names():
    assert strike("(C):1", "Power", "(20):14", [12]).log == [
        "Ann took a d20 showing 14 with a Power attack from a Wildcard showing an Ace.",
        "The Wildcard drew a Queen (12).",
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
    assert format_points(halves) == text
