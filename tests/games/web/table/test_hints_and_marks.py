"""What the table tells a player: the ways to attack, the last move, and how the round stands."""

import pytest

from accounts.models import Player
from buttonmen import Attack, Choose, Pass, Surrender
from games.web.table.table_page import TablePage
from tests.support.games import (
    at_attack,
    duel,
    fresh,
    lay_out,
    move,
    next_move,
    play,
    position,
    set_dice,
    text,
)
from tests.support.games_by_format import seated


def table_page(game, player):
    return TablePage(fresh(game), Player.objects.get(pk=player.pk))


def marks(game, player):
    """Each row, the far one first, as (size, note) for every die that is drawn."""
    return [
        [(slot.die.size, slot.note) for slot in c.die_slots]
        for c in table_page(game, player).seat_panels
    ]


def test_the_ways_are_the_legal_attacks(ann, bob):
    game = lay_out(ann, bob, "(8):3 (6):2 s(10):4", "(6):5 (4):3")
    assert sorted(table_page(game, ann).decision.selectable_moves) == [
        ("attack", "Power", ["0"], ["1"], (0,)),
        ("attack", "Shadow", ["2"], ["0"], (0,)),
        ("attack", "Skill", ["0"], ["1"], (0,)),
        ("attack", "Skill", ["0", "1"], ["0"], (0,)),
    ]


def test_ways_in_the_ring_name_the_seat_and_the_button(make_player):
    players = [make_player(f"P{number}") for number in range(4)]
    game = play(seated(players, "tag-team"), until=at_attack)
    game = set_dice(game, ["(6):4", "(6):5", "(4):4 (4):2", "(8):6"], to_act=2, ring=(0, 1))
    assert sorted(table_page(game, players[2]).decision.selectable_moves) == [
        ("punk", "Skill", ["0", "1"], ["3:0"], (0,)),
        ("tag", "Tag", ["0"], ["0:0"], (0,)),
    ]


def test_too_many_ways_are_not_half_listed(ann, bob):
    game = lay_out(ann, bob, "(4):1 " * 12, "(20):6 (20):1")
    assert table_page(game, ann).decision.selectable_moves is None


def test_the_last_move_is_marked_where_it_happened(ann, bob):
    game = lay_out(ann, bob, "(1):1 (1):1 (8):7", "(20):20 (4):1 (6):6")
    move(game, 0, Attack((1,), (1,)))
    assert marks(game, bob) == [[(1, ""), (1, "Was 1"), (8, "")], [(20, ""), (4, "Taken"), (6, "")]]
    assert [is_new for _, is_new in table_page(game, bob).seat_panels[0].captured_with_is_new] == [
        True
    ]

    move(game, 1, Attack((0,), (0,)))
    assert marks(game, bob) == [[(1, "Taken"), (1, ""), (8, "")], [(20, "Was 20"), (6, "")]]
    assert [is_new for _, is_new in table_page(game, bob).seat_panels[0].captured_with_is_new] == [
        False
    ]


def test_a_trip_that_fails_takes_nothing(ann, bob):
    game = lay_out(ann, bob, "t(2):1 (4):1", "(99):50 (6):6")
    move(game, 0, Attack((0,), (0,), "Trip"))
    assert marks(game, bob) == [[(2, "Was 1"), (4, "")], [(99, "Was 50"), (6, "")]]


def test_a_new_round_has_no_marks_of_the_last(ann, bob):
    game = lay_out(ann, bob, "(8):7", "(4):1")
    move(game, 0, Attack((0,), (0,)))
    assert {note for row in marks(game, bob) for _, note in row} == {""}


def test_the_lead_is_two_thirds_of_the_points(ann, bob):
    game = lay_out(ann, bob, "(20):3 (6):2", "(12):5")
    assert [each.lead for each in table_page(game, ann).seat_panels] == [
        "\N{MINUS SIGN}4⅔ sides",
        "+4⅔ sides",
    ]


def test_a_decided_round_says_so(ann, bob):
    game = lay_out(ann, bob, "(4):4", "(30):3 (4):1")
    assert table_page(game, ann).round_decided_text == ""
    move(game, 0, Attack((0,), (0,)))
    assert (
        table_page(game, ann).round_decided_text == "This round is decided: you cannot be caught."
    )
    assert (
        table_page(game, bob).round_decided_text == "This round is decided: Ann cannot be caught."
    )


def test_choosing_sizes_gives_last_rounds_and_the_sides_to_keep(ann, bob, signed_in):
    game = duel(ann, bob)  # Avis has 30 sides and an X, and Hammer 58 and an X
    assert table_page(game, ann).decision.sides_advice.facts["advice"][40] == (
        "You would have 40 sides, and Bob may have 62 to 78. "
        "At 62, Bob must keep more than 14⅔ sides; at 78, Bob must keep more than 25⅓ sides."
    )
    move(game, 0, Choose({"X": 12}))
    move(game, 1, Choose({"X": 5}))
    play(game, until=lambda game: position(game).to_act == (0,))
    move(game, 0, Surrender())
    assert "must keep" not in text(signed_in(ann).get(game.get_absolute_url()))
    page = text(signed_in(ann).post(f"/games/{game.pk}/sides/", {"show": "yes"}, follow=True))
    assert "Sides for X (was 12)" in page
    assert ">You would have 42 sides to Bob's 63, so Bob must keep more than 14 sides.<" in page


def test_the_advice_does_not_betray_a_secret_choice(ann, bob):
    def advice_after(size):
        game = move(duel(ann, bob), 1, Choose({"X": size}))
        return table_page(game, ann).decision.sides_advice.facts

    assert advice_after(4) == advice_after(20)


@pytest.fixture
def stuck(ann, bob):
    """Ann is to move, and Bob's dice are too low ever to answer."""
    Player.objects.filter(pk=bob.pk).update(passes_automatically=True)
    return lay_out(ann, bob, "M(20):20", "(4):1 (4):2 (4):3 (4):4")


def test_a_pass_is_made_for_a_player_who_asked_and_they_are_not_told_it_is_their_turn(stuck, bob):
    told = bob.notices.count()
    game = move(stuck, 0, Attack((0,), (0,)))
    assert [seat.is_awaited for seat in fresh(game).all_seats] == [True, False]
    assert game.moves.latest("version").stored_action["data"] == {"type": "Pass"}
    assert bob.notices.count() == told


def test_nothing_is_passed_for_a_player_with_a_choice_or_who_did_not_ask(ann, bob):
    game = move(lay_out(ann, bob, "M(20):20", "(4):1 (4):2"), 0, Attack((0,), (0,)))
    assert position(game).to_act == (1,)
    move(game, 1, Pass())

    Player.objects.filter(pk=bob.pk).update(passes_automatically=True)
    game = move(lay_out(ann, bob, "M(20):20", "(4):1 T(4):2"), 0, Attack((0,), (0,)))
    assert position(game).to_act == (1,)


def test_the_logs_marks_reach_back_past_passes_made_for_the_player(stuck, bob, signed_in):
    for _ in range(4):
        move(stuck, 0, Attack((0,), (0,)))
    first, second = (text(signed_in(bob).get(stuck.get_absolute_url())) for _ in range(2))
    assert first.count('class="missed">Ann took a d4') == 4
    assert "<h2>Ann won round 1</h2>" in first
    assert second.count('class="missed">Ann took a d4') == 1


def test_hints_follow_the_first_game(ann, bob):
    game = lay_out(ann, bob, "(1):1 (4):3 (6):2", "(4):1 (20):5 (20):19 (20):20")
    assert table_page(game, ann).hint.endswith("same or less. Try your 1 on their 1.")
    move(game, 0, Attack((0,), (0,)))
    assert table_page(game, ann).hint.startswith("Dice that attack are rerolled.")
    move(game, 1, Attack((2,), (0,)))
    assert table_page(game, ann).hint.endswith("exactly the target. Try 3 + 2 on their 5.")


def test_hints_end_with_the_first_game_or_when_turned_off(ann, bob, cy, signed_in):
    game = duel(ann, cy)
    assert "swing die" in table_page(game, ann).hint
    signed_in(cy).post(f"/games/{game.pk}/no-hints/")
    assert table_page(game, cy).hint == ""

    play(duel(ann, bob, wins=1))
    assert table_page(game, ann).hint == ""


def test_a_round_that_the_player_ended_is_told_until_they_play_in_the_next(ann, bob):
    def is_anns_turn(game):
        return at_attack(game) and position(game).to_act == (0,)

    game = move(play(duel(ann, bob), until=is_anns_turn), 0, Surrender())
    play(game, until=is_anns_turn)
    assert table_page(game, ann).latest[0].text == "Bob won round 1."
    move(game, *next_move(game))
    assert not any(each.is_result for each in table_page(game, ann).latest)
