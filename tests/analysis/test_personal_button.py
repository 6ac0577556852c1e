"""Earning a personal button, having it checked, and what becomes of it."""

from uuid import uuid4

import pytest

from accounts.models import Player
from accounts.suspension_and_deletion import delete_account, reinstate, suspend
from analysis.models import Job, PersonalButton
from analysis.personal_button import checking, earning
from analysis.strength.results import StrengthResults
from analysis.tasks import sweep_personal_buttons
from buttonmen import Resign, Rules
from buttonmen.win_rates import WinRate
from games.errors import Refused
from games.models import Button, ButtonSet
from games.setup.actions import SeatRequest, create_game, take_seat
from infra.jobs import thinking_queue
from infra.jobs.thinking_queue import run_pending
from notifications.models import Notice
from tests.support.games import button, duel, fresh, move, play
from tests.support.made_up_results import counted
from tests.support.mail_fixtures import part
from tests.support.page_reading import words

PAGE, FAIR, STRONG, SLOW = "/workshop/personal/", "(4) (X)", "(1) (2)", "(9)"
FINDINGS = {FAIR: WinRate(500, 0, 500), STRONG: WinRate(601, 0, 399), SLOW: WinRate(150, 0, 150)}


@pytest.fixture(autouse=True)
def _made_up_checks(monkeypatch):
    def compute(name, kind, recipe, *_):
        return StrengthResults(FINDINGS.get(recipe, WinRate(losses=1000))), 1

    monkeypatch.setattr(thinking_queue, "run_in_child", compute)


def news(player):
    told = player.notices.filter(kind=Notice.Kind.BUTTON).order_by("pk")
    return list(told.values_list("headline", flat=True))


def submitted(player, recipe=FAIR):
    PersonalButton.objects.get_or_create(player=player)
    checking.submit(player, recipe)
    run_pending()
    return PersonalButton.objects.get(player=player)


def short_duel(host, rival):
    return duel(host, rival, ("(4) (6)", "(6) (8)"), wins=1)


def test_only_real_games_with_people_count(ann, bob, cy, signed_in, monkeypatch):
    play(short_duel(ann, bob))
    short_duel(ann, bob)
    for moves in (2, earning.MIN_MOVES):
        game = play(duel(ann, bob), lambda g, n=moves: g.moves.exclude(seat=None).count() >= n)
        move(game, 0, Resign())
    play(short_duel(ann, cy))
    assert earning.games_counted(ann) == 3
    for traits in ({"is_bot": True}, {"is_bot": False, "level": "easy"}):
        Player.objects.filter(pk=cy.pk).update(**traits)
        assert earning.games_counted(ann) == 2
    anns = signed_in(ann)
    assert "2 of 100 games" in words(anns.get("/workshop/"))
    assert "takes 100 finished games" in words(anns.post(PAGE, {"recipe": FAIR}))
    assert not Job.objects.exists()


def test_players_are_told_once_even_of_old_games(ann, bob, cy, post, monkeypatch):
    monkeypatch.setattr(earning, "GAMES_NEEDED", 2)
    monkeypatch.setattr(earning, "SWEEP_GAMES", 1)
    for rivals in [(cy, bob), (ann, bob)]:
        play(short_duel(*rivals))
    counted()
    Notice.objects.all().delete()
    for _ in range(3):
        sweep_personal_buttons()
    assert (news(ann), news(bob)) == ([], ["You have earned a personal button"])
    (mail,) = post.after(minutes=10)
    assert "See your button:" in part(mail)
    play(short_duel(ann, bob))
    counted()
    sweep_personal_buttons()
    assert (len(news(ann)), len(news(bob))) == (1, 1)


def test_a_design_fails_with_its_reason_and_another_passes(ann, bob, signed_in):
    PersonalButton.objects.create(player=ann)
    anns = signed_in(ann)

    def submit(recipe):
        return words(anns.post(PAGE, {"recipe": recipe}, follow=True))

    assert "We will tell you" in submit("1 2")
    assert "We will tell you" in submit("1 2")
    assert "still being checked" in submit("4 X")
    run_pending()
    assert "too strong. It won 60.1% of 1,000 simulated games" in submit("1 2")
    submit("2 1")
    run_pending()
    assert (Job.objects.count(), ann.buttons.count()) == (1, 0)

    submit("X 4")
    run_pending()
    assert "It passed" in submit("X 4")
    assert "already" in submit("4 4 X")
    own = Button.objects.usable_by(bob).get(author=ann)
    assert (own.name, own.set.name, own.recipe) == ("Ann", "Personal Buttons", "(X) (4)")
    assert (bool(own.portrait), own.tournament_legal, own.in_random_draws) == (True, False, False)
    assert news(ann)[-1] == "Your personal button has passed the balance check"
    ann.buttons.update(recipe=STRONG)
    assert "Staff have changed its recipe" in words(anns.get(PAGE))


def test_an_unfinished_check_fails_and_tries_are_limited(ann):
    assert "too long" in checking.failure_of(submitted(ann, SLOW).job)
    assert "too weak" in checking.failure_of(submitted(ann, "(20)").job)
    submitted(ann, "(30)")
    with pytest.raises(Refused, match=r"3 balance checks a day.* 24 hours"):
        submitted(ann)


@pytest.mark.parametrize("name", ["avis", "Random"])
def test_a_name_in_use_is_marked(make_player, name):
    assert submitted(make_player(name)).button.name == f"{name} (player)"


def test_a_suspended_players_result_waits(ann):
    PersonalButton.objects.create(player=ann)
    checking.submit(ann, FAIR)
    suspend(ann)
    run_pending()
    assert not ann.buttons.exists()
    reinstate(ann)
    run_pending()
    assert ann.buttons.exists()


def test_staff_may_rename_switch_off_or_delete_the_set(ann, bob, signed_in):
    first = submitted(ann).button
    ButtonSet.objects.filter(pk=first.set_id).update(name="Regulars", enabled=False)
    assert submitted(bob).button.set_id == first.set_id
    assert "switched off its set" in words(signed_in(bob).get(PAGE))
    first.set.buttons.all().delete()
    first.set.delete()
    assert "Staff have removed" in words(signed_in(bob).get(PAGE))
    assert submitted(bob).button.set.enabled


def test_it_follows_a_new_name_and_loses_a_deleted_one(ann, bob, cy):
    own = submitted(ann).button
    places = [SeatRequest(bob, own), SeatRequest(cy, button("Avis"))]
    game = take_seat(create_game(bob, places, Rules(), uuid4().hex).pk, cy)
    Player.objects.filter(pk=ann.pk).update(username="Annabel")
    sweep_personal_buttons()
    own.refresh_from_db()
    assert (own.name, own.slug) == ("Annabel", "annabel")

    delete_account(Player.objects.get(pk=ann.pk))
    own.refresh_from_db()
    anonymous, copy = f"Former player {ann.pk}", fresh(game).all_seats[0].button
    assert (own.name, own.portrait, own.author) == (anonymous, "", None)
    assert (copy.name, copy.portrait) == (anonymous, "")
    assert "Ann" not in str(fresh(game).stored_position)
