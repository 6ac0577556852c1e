"""Creating and answering challenges and open games."""

import pytest

from accounts.models import Player
from games.models import Game
from games.web.home import game_lists
from tests.support.games import button, challenge, duel, fresh, move, next_move, play, text


@pytest.fixture
def create(ann, bob, signed_in):
    client = signed_in(ann)
    fields = {"opponent": "Bob", "button": button("Avis").pk, "wins_needed": 3, "token": "t"}
    return lambda **changes: client.post("/games/new/", fields | changes)


@pytest.fixture
def answer(signed_in):
    def send(player, game, how, **fields):
        return text(signed_in(player).post(f"/games/{game.pk}/{how}/", fields, follow=True))

    return send


@pytest.mark.parametrize("typed", ["Bob", "bOB", "  bob ", "@Bob"])
def test_an_opponent_is_found_however_the_name_is_typed(create, bob, typed):
    create(opponent=typed)
    assert Game.objects.get().seats.get(number=1).player == bob


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"opponent": "<i>Zed</i>"}, "Nobody here is called <i>Zed</i>."),
        ({"opponent": "ann"}, "You cannot challenge yourself."),
        ({"opponent": "B\0b"}, "Null characters"),
        ({"opponent": "b" * 101}, "at most 100 characters"),
        ({"button": ""}, "Choose a button."),
        ({"button": "9" * 40}, "There is no such button."),
        ({"opponent_button": "Avis"}, "There is no such button."),
        ({"wins_needed": 6}, "Choose from 1 to 5 rounds."),
    ],
)
def test_a_bad_challenge_is_explained_and_keeps_what_was_typed(create, changes, cause):
    reply = create(**changes)
    assert cause in text(reply)
    assert b"<i>" not in reply.content
    assert f'value="{changes.get("opponent", "Bob")}"' in text(reply)
    assert not Game.objects.exists()


def test_going_back_and_changing_a_choice_makes_another_game(create):
    assert create().url == create().url != create(wins_needed=1).url


def test_a_challenged_player_picks_a_button_and_the_game_begins(ann, bob, answer):
    game = challenge(ann, bob, ("Avis", None))
    assert "Choose your button first." in answer(bob, game, "join")
    assert "Sides for X" in answer(bob, game, "join", button=button("Iago").pk)
    assert [seat.button.name for seat in fresh(game).all_seats] == ["Avis", "Iago"]


def test_a_button_named_by_the_host_cannot_be_swapped(ann, bob, answer):
    game = challenge(ann, bob)
    answer(bob, game, "join", button=button("Iago").pk)
    assert fresh(game).all_seats[1].button.name == "Hammer"


def test_anyone_but_the_host_may_join_an_open_game(ann, bob, cy, answer):
    game = challenge(ann, None)
    answer(ann, game, "join")
    assert fresh(game).status == "forming"
    answer(cy, game, "join")
    assert "already started" in answer(bob, game, "join")
    assert [seat.player for seat in fresh(game).all_seats] == [ann, cy]


@pytest.mark.parametrize(
    ("who", "how", "cause"),
    [
        ("cy", "join", "This challenge is for someone else."),
        ("cy", "decline", "Only the player who was challenged"),
        ("ann", "decline", "Only the player who was challenged"),
        ("bob", "withdraw", "Only the player who created"),
    ],
)
def test_only_the_right_player_answers_a_challenge(ann, bob, answer, request, who, how, cause):
    game = challenge(ann, bob)
    assert cause in answer(request.getfixturevalue(who), game, how)
    assert fresh(game).version == 0


def test_a_declined_or_withdrawn_game_cannot_be_accepted(ann, bob, answer):
    for player, how, ending in [(bob, "decline", "declined"), (ann, "withdraw", "withdrawn")]:
        game = challenge(ann, bob)
        answer(player, game, how)
        assert f"This game was {ending} before it started." in answer(bob, game, "join")


def test_a_game_under_way_cannot_be_declined_or_withdrawn(ann, bob, answer):
    game = duel(ann, bob)
    assert "already started" in answer(ann, game, "withdraw")
    assert "already started" in answer(bob, game, "decline")
    assert fresh(game).status == "playing"


@pytest.mark.parametrize("path", ["new", "1/join", "1/decline", "1/withdraw"])
def test_a_visitor_is_asked_to_sign_in(db, client, path):
    assert client.post(f"/games/{path}/").url.startswith("/accounts/login/")


def test_the_home_page_tells_a_visitor_how_to_start(db, client):
    page = text(client.get("/"))
    assert 'href="/accounts/signup/"' in page
    assert "Power attack" in page
    assert "James Ernest and Cheapass Games" in page


def test_the_home_page_sorts_a_players_games(ann, bob, cy, signed_in):
    finished = play(duel(ann, bob, wins=1))
    waiting = duel(ann, bob)
    move(waiting, *next_move(waiting))
    sent, received, joinable = challenge(ann, bob), challenge(cy, ann), challenge(bob, None)
    mine = duel(bob, ann)
    duel(bob, cy)

    page = text(signed_in(ann).get("/"))

    expected = ["your-turn", mine, "challenges", received, sent, "waiting", waiting]
    expected += ["open", joinable, "finished", finished]
    ids = [each if isinstance(each, str) else f"game-{each.pk}" for each in expected]
    assert sorted(ids, key=lambda name: page.index(f'id="{name}"')) == ids
    assert page.count('id="game-') == 6


def test_unanswered_games_are_limited(create):
    for number in range(25):
        create(token=number)
    assert "Bob has 25 challenges from you to answer" in text(create())
    assert create(token=0).status_code == 302  # a repeat is not a new game
    for number in range(75):
        create(token=number, opponent="")
    assert "You have 100 games waiting" in text(create(opponent=""))
    assert Game.objects.count() == 100


def test_a_closed_accounts_games_cannot_be_joined(ann, bob, answer):
    game = challenge(ann, None)
    Player.objects.filter(pk=ann.pk).update(is_active=False)
    assert not game_lists.open_games(bob).exists()
    assert "has left the site" in answer(bob, game, "join")
