from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import Player
from buttonmen import Choose
from games.lobby.actions import withdraw
from games.models import Button
from notifications.models import Notice
from notifications.outbox import send_due
from tests.support.games import at_attack, at_once, challenge, duel, move, play, position


@pytest.fixture(autouse=True)
def _real_mail(settings, smtp):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.BUTTONMEN_SENDS_MAIL = True
    settings.BUTTONMEN_MAIL_DELAY = 120
    settings.SITE_URL = "https://dice.example"


def after(seconds):
    Notice.objects.update(due_at=F("due_at") - timedelta(seconds=seconds))
    send_due()


def sent(smtp):
    return sorted((mail["To"], mail["Subject"]) for mail in smtp.messages)


def part(mail, kind):
    return mail.get_body([kind]).get_content()


def test_a_challenge_is_mailed_once_after_the_delay(ann, bob, smtp):
    game = challenge(ann, bob)
    after(100)
    assert sent(smtp) == []
    after(20)
    after(100_000)
    assert sent(smtp) == [("bob@example.com", f"Ann challenges you to Button Men (game {game.pk})")]
    for kind in ("plain", "html"):
        assert f"https://dice.example/games/{game.pk}/" in part(smtp.messages[0], kind)


def test_only_the_player_who_still_has_to_act_is_mailed(ann, bob, smtp):
    game = play(duel(ann, bob), until=lambda game: game.version == 6)
    after(120)
    waited_for = position(game).to_act[0]
    own, rival = [("ann", "Bob"), ("bob", "Ann")][waited_for]
    assert sent(smtp) == [(f"{own}@example.com", f"Your turn against {rival} (game {game.pk})")]
    assert f"{rival} took a d" in part(smtp.messages[0], "plain")


def test_the_other_players_secret_choice_does_not_bring_a_second_mail(ann, bob, smtp):
    game = duel(ann, bob)
    after(120)
    move(game, 0, Choose({"X": 4}))
    after(120)
    assert [to for to, _ in sent(smtp)] == ["ann@example.com", "bob@example.com"]


def test_nothing_is_mailed_about_a_game_that_is_withdrawn_or_over(ann, bob, smtp):
    withdraw(challenge(ann, bob).pk, ann)
    play(duel(ann, bob, wins=1))
    after(120)
    assert sent(smtp) == []


def test_an_unconfirmed_address_gets_no_mail(ann, bob, smtp):
    Player.objects.filter(pk=bob.pk).update(email_confirmed=False)
    duel(ann, bob)
    after(120)
    assert [to for to, _ in sent(smtp)] == ["ann@example.com"]


def test_mail_waits_for_a_server_that_is_down(ann, bob, smtp):
    play(duel(ann, bob), until=at_attack)
    smtp.stop()
    after(120)
    assert "ConnectionRefusedError" in Notice.objects.get().last_error
    smtp.start()
    after(5)
    assert len(smtp.messages) == 1


def test_a_buttons_name_stays_text(ann, bob, smtp):
    Button.objects.filter(name="Avis").update(name="<b>A & B</b>")
    challenge(ann, bob, ("<b>A & B</b>", "Hammer"))
    after(120)
    assert "<b>A & B</b>" in part(smtp.messages[0], "plain")
    assert "&lt;b&gt;A &amp; B&lt;/b&gt;" in part(smtp.messages[0], "html")


@pytest.mark.django_db(transaction=True)
def test_workers_that_sweep_together_send_each_notice_once(ann, bob, smtp, settings):
    settings.BUTTONMEN_MAIL_DELAY = 0
    for _ in range(20):
        challenge(ann, bob)
    at_once(send_due, send_due, send_due)
    assert len(sent(smtp)) == len(set(sent(smtp))) == 20
