"""House rules, limits on buttons, and random buttons."""

import pytest

from buttonmen import Rules
from games.models import Button, ButtonSet, Game
from games.setup.actions import leave, take_seat
from tests.support.games import button, duel, play, text
from tests.support.made_up_results import counted


@pytest.fixture
def create(ann, bob, signed_in):
    client = signed_in(ann)
    fields = {"opponent": "Bob", "button": "random", "opponent_button": "random", "wins_needed": 1}
    return lambda **changes: client.post("/games/new/", fields | changes)


def set_called(name):
    return ButtonSet.objects.get(name=name).pk


def drawn(bob):
    game = take_seat(Game.objects.latest("pk").pk, bob)
    return [Button.objects.get(pk=seat.button.id) for seat in game.all_seats]


def test_house_rules_reach_the_game_and_make_it_unrated(create, bob, client):
    page = text(
        client.get(create(casual="on", first_move_rush="on", icons="on", wins_needed=2).url)
    )
    assert "Everyone chooses sizes again after every round" in page
    assert "Unrated" in page
    drawn(bob)
    rules = Game.objects.get().view_for([]).rules
    assert rules == Rules(wins_needed=(2, 2), casual=True, first_move_rush=True, icons=True)


def test_an_unrated_game_counts_for_its_players_only(ann, bob):
    play(duel(ann, bob, wins=1, casual=True))
    assert sorted(counted().values_list("outcome", "for_buttons")) == [
        ("lost", False),
        ("won", False),
    ]


def test_a_random_button_is_drawn_only_once_every_seat_is_filled(create, bob, client):
    assert "A random button" in text(client.get(create().url))
    assert [seat.buttons for seat in Game.objects.get().all_seats] == [(), ()]
    assert all(each.is_playable for each in drawn(bob))


def test_a_random_button_honours_the_games_limits(create, bob):
    seen = set()
    for token in range(20):
        create(token=token, only_set=set_called("Vampyres"), only_skill="Shadow", only_legal="on")
        seen |= set(drawn(bob))
    assert len(seen) > 1
    for each in seen:
        assert (each.set.name, "s" in each.recipe, each.tournament_legal) == (
            "Vampyres",
            True,
            True,
        )


def test_limits_that_no_button_fits_are_refused(create):
    reply = create(only_set=set_called("Soldiers"), only_skill="Poison")
    assert "There are no buttons from Soldiers with Poison dice to draw from." in text(reply)
    assert not Game.objects.exists()


def test_a_chosen_button_must_fit_the_limits_too(create, bob, signed_in):
    changeling = button("Changeling").pk
    refusal = "This game is for tournament-legal buttons only, and Changeling is not one of them."
    assert refusal in text(create(button=changeling, only_legal="on"))
    game = create(opponent_button="", only_legal="on").url
    assert "Changeling" not in text(signed_in(bob).get(game))
    assert refusal in text(signed_in(bob).post(game + "join/", {"button": changeling}, follow=True))


def test_a_game_for_our_own_fighters_draws_and_offers_only_them(create, bob, signed_in):
    assert "for Port Dunnage buttons only" in text(
        create(button=button("Avis").pk, only_originals="on")
    )
    create(only_originals="on")
    assert [each.set.is_original for each in drawn(bob)] == [True, True]
    for query, found in {"q=lemke": 1, "q=avis": 0, "q=avis&only_legal=on": 1}.items():
        reply = signed_in(bob).get(f"/search/buttons/?only_originals=on&{query}").json()
        names = [each["name"] for each in reply["buttons"]]
        assert len({"Lemke", "Avis"} & set(names)) == found, query


def test_a_game_whose_set_was_switched_off_says_why_it_cannot_start(create, bob, signed_in):
    game = create(only_set=set_called("Soldiers")).url
    ButtonSet.objects.filter(name="Soldiers").update(enabled=False)
    assert "Too few buttons are left" in text(signed_in(bob).post(game + "join/", follow=True))
    assert Game.objects.get().status == "forming"


def test_only_playable_buttons_and_ones_own_workshop_can_be_chosen(create, ann, bob):
    mine, theirs = (Button.objects.create(name="Mine", recipe="(6)", author=a) for a in (ann, bob))
    waiting = Button.objects.create(name="Burst", recipe="P(4) (6)", set=button("Avis").set)
    for refused in (theirs, waiting):
        assert "There is no such button." in text(create(button=refused.pk))
    create(button=mine.pk)
    assert not take_seat(Game.objects.get().pk, bob).rated


@pytest.mark.parametrize(("stakes", "rated"), [("", True), ("rated", True), ("fun", False)])
def test_the_invitee_is_told_the_stakes_and_the_game_keeps_them(
    create, bob, signed_in, stakes, rated
):
    table = create(stakes=stakes).url
    for page in ("/", table):
        assert ("just for fun" not in text(signed_in(bob).get(page))) == rated
    drawn(bob)
    assert Game.objects.get().rated == rated


def test_a_game_for_fun_stays_so_while_players_come_and_go(ann, bob, cy, signed_in):
    fields = {"seat_1": "Ann", "players": 3, "stakes": "fun"}
    signed_in(ann).post("/games/new/?format=chaos", fields)
    game = Game.objects.get()
    take_seat(game.pk, bob, "random")
    leave(game.pk, bob)
    for player in (ann, bob, cy):
        game = take_seat(game.pk, player, "random")
    assert (game.status, game.rated) == ("playing", False)
