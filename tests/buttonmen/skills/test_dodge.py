from tests.support.notation import ANN, BOB, attack, next_pick, power, seated, strike, table


def test_it_escapes_on_a_lower_roll_and_the_attacker_rerolls():
    game = strike("(12):9", "Power", "_(10):4", rolls=[3, 7])
    assert (game.rows, game.captured) == (("(12):7", "_(10):3"), ("", ""))
    assert game.log[0].startswith("Ann went for a Dodge d10")
    assert "Bob dodged with the Dodge d10." in game.log


def test_on_an_equal_roll_it_is_captured_and_scores_double():
    game = strike("(12):9", "Power", "_(10):4", rolls=[4, 7])
    assert (game.captured[ANN], game.scores) == ("_(10):4", (6 + 20, 0))
    assert "Bob failed to dodge, and lost the Dodge d10." in game.log


def test_kept_it_scores_as_usual_and_with_poison_its_captors_penalty_is_doubled():
    assert table("_(10):4", "(4):1").scores == (5, 2)
    assert strike("(12):9", "Power", "p_(10):4", rolls=[4, 7]).scores[ANN] == 6 - 10


def test_an_escape_is_like_a_failed_trip():
    game = strike("JGmn(12):9", "Power", "GJ%_(10):4", rolls=[3, 1, 2])
    assert (game.rows, game.again) == (("mn(6):1 mn(6):2", "GJ_(10):3"), True)
    assert strike("D(12):9", "Power", "_(10):4", rolls=[3, 1]).rows[ANN] == "D(12):1"


def test_its_roll_does_not_resize_it_and_a_konstant_die_does_not_roll():
    assert next_pick("(12):9", "Power", "H_(4):2") == [1, 2, 3, 4]
    assert strike("(12):9", "Power", "k_(4):2", rolls=[12]).captured[ANN] == "k_(4):2"


def test_after_a_successful_trip_it_must_roll_lower_than_in_the_trip():
    game = strike("t(8):1", "Trip", "_(10):1", rolls=[6, 5, 4])
    assert game.rows == ("t(8):6", "_(10):4")
    assert "The Trip succeeded, 6 against 5." in game.log


def test_of_several_targets_each_rolls_for_itself_and_nothing_morphs():
    game = strike("mz(12):9", "Speed", "_(10):4 (4):2 _(6):3", rolls=[1, 6, 7])
    assert (game.rows, game.captured[ANN]) == (("mz(12):7", "_(10):1"), "(4):2 _(6):6")
    assert strike("mz(12):6", "Speed", "_(10):4 (4):2", rolls=[1, 7]).rows[ANN] == "mz(12):7"


def test_what_a_capture_would_need_is_asked_before_the_roll():
    game = table("D(12):4", "_(X=8)!:4")
    assert "Choose one" in game.refusal(attack(0, on=0))
    assert "Name the Turbo die's next size" in game.refusal(power(0, on=0))


def test_a_last_die_that_escapes_is_not_pinned():
    game = seated("tag-team", "(12):9", "_(10):4", "(4):1", "(4):1")
    assert game.play(power(0, on=0), rolls=[1, 1]).position.to_act == (BOB,)
