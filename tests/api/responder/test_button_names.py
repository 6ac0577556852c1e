"""Every name that a game gives a button can be looked up, and no rated draw can be had twice."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import Player
from buttonmen import Resign, Rules
from buttonmen.records.findings import Result
from buttonmen.records.verification import verify
from games import terms_and_seat_names
from games.models import Button, Game
from games.models.button_limits import RANDOM
from games.play.game_record import record_for
from games.setup.actions import SeatRequest, create_game, take_seat
from tests.api.responder.test_lobby_and_lists import found
from tests.support.games import button, fresh, move


def challenge(host, own, invitee, theirs, **terms):
    return create_game(
        host, [SeatRequest(host, own), SeatRequest(invitee, theirs)], Rules(), uuid4().hex, **terms
    )


def names(caller, which):
    games = caller.ok(f"load{which}Games")
    return [*games["myButtonNameArray"], *games["opponentButtonNameArray"]]


def listed(caller):
    return {each["buttonName"]: each for each in caller.ok("loadButtonData")}


def test_a_list_that_was_loaded_earlier_knows_every_placeholder(bobs, ann, bob):
    known = listed(bobs)
    own = Button.objects.create(author=ann, name="Avis", recipe="(30) (30)")
    games = {
        "__random": challenge(ann, RANDOM, bob, button("Avis")),
        "A secret button": challenge(ann, button("Hammer"), bob, RANDOM, secret_buttons=True),
        "CustomBM": challenge(ann, own, bob, button("Avis")),
        "An unchosen button": challenge(ann, button("Hammer"), bob, None),
    }
    assert set(names(bobs, "New")) == {*games, "Avis", "Hammer"}
    for name, game in games.items():
        assert (known[name]["recipe"], known[name]["hasUnimplementedSkill"]) == ("", True)
        assert bobs.ok("loadButtonData", buttonName=name)[0]["buttonName"] == name
        assert bobs.http.get(f"/ui/images/button/{known[name]['artFilename']}").status_code == 200
        assert found(bobs, buttonNameA=name) == [game.pk]
    for game in games.values():
        Game.objects.filter(pk=game.pk).update(seed="a seed for tests")
        bobs.ok("reactToNewGame", gameId=game.pk, action="accept")
    playing = names(bobs, "Active")
    assert (len(playing), set(playing) & set(games)) == (8, {"CustomBM"})
    assert set(playing) <= set(known)
    assert bobs.load(games["CustomBM"].pk)["playerDataArray"][0]["button"]["recipe"] == own.recipe


def test_a_placeholder_cannot_be_chosen(anns):
    seats = [["Ann", "CustomBM"], ["", ""]]
    assert "/workshop/" in anns.refusal("createGame", playerInfoArray=seats, maxWins=1)


def test_a_renamed_or_retired_button_is_known_to_its_players(anns, bobs, cys, ann, bob):
    challenge(ann, button("Zeno"), bob, None)  # which the protocol cannot express
    anns.challenge("Bob", ("Avis", button("(7) (9)").name))
    Button.objects.filter(name="Avis").update(name="Avia", folded_name="avia")
    Button.objects.filter(name__in=["(7) (9)", "Zeno"]).delete()
    assert names(bobs, "New") == ["(7) (9)", "Avis"]
    assert "Zeno" not in listed(bobs)
    assert listed(bobs)["(7) (9)"]["recipe"] == "(7) (9)"
    assert bobs.ok("loadButtonData", buttonName="Avis")[0]["hasUnimplementedSkill"]
    assert "no button" in cys.refusal("loadButtonData", buttonName="Avis")


@pytest.mark.parametrize("made", ["by createGame", "for a bot"])
def test_a_draw_that_is_shown_before_the_answer_is_played_unrated(made, anns, bobs, ann, bob):
    if made == "by createGame":
        pk = anns.challenge("Bob", ("__random", "__random"))
    else:
        bob.is_bot = True
        pk = challenge(ann, RANDOM, bob, RANDOM).pk  # the stored account is a person's again
    shown, known = names(bobs, "New"), listed(bobs)
    assert [known[name]["hasUnimplementedSkill"] for name in shown] == [False, False]
    assert "Unrated, just for fun" in terms_and_seat_names.terms_of(Game.objects.get(pk=pk))
    game = take_seat(pk, Player.objects.get(pk=bob.pk))
    assert (names(bobs, "Active"), fresh(game).is_rated) == (shown, False)
    move(game, 0, Resign())
    assert verify(record_for(fresh(game), ann)).result is Result.VERIFIED


def test_a_rated_draw_is_not_shown_to_one_who_may_decline(bobs, ann, bob):
    game = challenge(ann, RANDOM, bob, RANDOM)
    assert (names(bobs, "New"), game.is_rated) == (["__random"] * 2, True)
    bobs.ok("reactToNewGame", gameId=game.pk, action="reject")
    assert names(bobs, "Cancelled") == ["__random"] * 2


def test_a_game_that_starts_at_once_is_rated_and_its_draw_is_checked(anns, ann, bob):
    Player.objects.filter(pk=bob.pk).update(challenges="accept")
    game = Game.objects.get(pk=anns.challenge("Bob", ("__random", "Avis")))
    assert game.is_rated
    move(game, 0, Resign())
    record = record_for(fresh(game), ann)
    assert (record.seats[0].random, verify(record).result) == (True, Result.VERIFIED)


def test_resigning_at_the_sight_of_a_draw_buys_no_rated_one_that_day(ann, bob, cy):
    avis = button("Avis")
    posted = challenge(cy, avis, None, None)
    move(take_seat(challenge(ann, RANDOM, bob, avis).pk, bob), 0, Resign())
    assert not fresh(challenge(ann, RANDOM, bob, avis)).is_rated
    assert not fresh(take_seat(posted.pk, ann, RANDOM)).is_rated
    assert challenge(ann, avis, bob, avis).is_rated
    assert challenge(bob, RANDOM, cy, avis).is_rated
    Game.objects.update(changed_at=timezone.now() - timedelta(hours=25))
    assert challenge(ann, RANDOM, bob, avis).is_rated


def test_our_fighters_are_offered_if_the_protocol_has_their_skills(bobs):
    (found,) = bobs.ok("loadButtonData", buttonName="Odell the Milkman")
    assert found["flavorText"] == button("Odell the Milkman").line != ""
    assert not found["isTournamentLegal"]
    assert "Lemke" not in listed(bobs)  # he has a Deception die
