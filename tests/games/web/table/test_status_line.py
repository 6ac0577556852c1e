"""The line between the rows, and the scores beside them."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser

from buttonmen import Attack, Choose, Pass, Teleport
from games.web.table.table_page import TablePage
from tests.support.games import at_attack, duel, fresh, lay_out, move, play, position, set_dice
from tests.support.games_by_format import seated
from tests.support.page_reading import words


def lines(game, *viewers):
    return [TablePage(fresh(game), each).status_line for each in (*viewers, AnonymousUser())]


def test_a_capture_is_told_in_the_second_person_and_by_name_to_a_spectator(ann, bob):
    game = move(lay_out(ann, bob, "(8):7", "p(12):5 (4):1"), 0, Attack((0,), (0,)))
    assert lines(game, ann, bob) == [
        "You took their d12",
        "They took your d12",
        "Ann took Bob's d12",
    ]


@pytest.mark.parametrize(
    ("own", "theirs", "action", "line"),
    [
        ("z(8):7", "(4):3 (6):4 (20):9", Attack((0,), (0, 1)), "You took 2 of their dice"),
        (
            "t(2):1 (4):1",
            "(99):50 (6):6",
            Attack((0,), (0,), "Trip"),
            "You failed to trip their d99",
        ),
        ("Mt(8):8", "(4):1 (6):6", Attack((0,), (0,), "Trip"), "You took their d4"),
        ("b(4):1 (4):1", "(20):9", Attack((0,), (0,), "Boom"), "You rerolled their d20"),
        ("$(8):7", "(20):3 (6):6", Attack((0,), (0,)), "You stole their d20"),
        ("Z(8):1", "(20):3", Attack((0,), (0,)), "You put their d20 to sleep"),
        ("(8):7 (4):1", "M=(6):2 (6):6", Attack((0,), (0,)), "You took 1 and lost 1"),
        ("(99):99", "_(98):98", Attack((0,), (0,)), "You missed their d98"),
        ("T(4):1", "(20):20 (12):12", Teleport(0, 0), "You swapped for their d20"),
        ("(4):1", "(20):9", Pass(), "You passed"),
    ],
)
def test_each_kind_of_turn_has_its_line(ann, bob, own, theirs, action, line):
    assert lines(move(lay_out(ann, bob, own, theirs), 0, action), ann)[0] == line


def test_a_round_opens_with_who_goes_first(ann, bob):
    game = move(duel(ann, bob, ("(1) (X)", "(20,20) (X)")), 0, Choose({"X": 4}))
    assert lines(game, ann, bob) == ["You chose dice", "They chose dice", "Ann chose dice"]
    game = move(game, 1, Choose({"X": 20}))
    assert position(game).to_act == (0,)
    assert lines(game, ann, bob) == ["You go first", "They go first", "Ann goes first"]


def test_a_game_of_more_than_two_names_the_others(make_player):
    players = [make_player(f"P{number}") for number in range(4)]
    game = play(seated(players, "tag-team"), until=at_attack)
    game = set_dice(game, ["(6):4", "(4):1 (4):2", "(4):4", "(8):6"], to_act=0, ring=(0, 1))
    game = move(game, 0, Attack((0,), (0,), defender=1))
    assert lines(game, *players[:2]) == ["You took P1's d4", "P0 took your d4", "P0 took P1's d4"]


def test_a_screen_reader_is_told_the_whole_move(ann, bob, signed_in):
    game = move(lay_out(ann, bob, "M(8):8", "(12):5 (4):1"), 0, Attack((0,), (0,)))
    page = signed_in(bob).get(game.get_absolute_url()).text
    assert re.search(
        r"data-announce hidden>Your turn\. Ann took a d12 showing 5 with a Power", page
    )


def test_scores_count_captures_until_the_player_asks_for_more(ann, bob, signed_in):
    game, client = lay_out(ann, bob, "(20):3 (6):2", "(12):5 (9):1"), signed_in(ann)

    def scores(page):
        found = re.findall(r'<p class="score".*?</p>', page.text, re.DOTALL)
        return [" ".join(re.sub("<.*?>", "", each).split()) for each in found]

    assert scores(client.get(game.get_absolute_url())) == ["0 points taken"] * 2
    move(game, 0, Attack((0,), (1,)))
    page = client.get(game.get_absolute_url())
    assert scores(page) == ["0 points taken", "9 points taken"]
    assert "9 captured and 13 kept, which makes 22." in words(page)
    assert "Lead in sides" not in page.text

    client.post(f"/games/{game.pk}/sides/", {"show": "yes"})
    full = ["6 points, \N{MINUS SIGN}10⅔ sides", "22 points, +10⅔ sides"]
    assert scores(signed_in(ann).get(game.get_absolute_url())) == full
    assert scores(client.post(f"/games/{game.pk}/sides/", {"show": "no"}, follow=True)) == scores(
        page
    )
