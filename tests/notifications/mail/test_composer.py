"""What each kind of mail about a game says."""

import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from accounts.models import Player
from buttonmen import Attack, Choose, Resign
from games.models import Game
from games.setup.actions import take_seat
from notifications.mail import compose
from notifications.mail.composer import MAX_GAMES_IN_FULL
from notifications.mail.game_summary import MAX_RECENT_MOVES
from notifications.models import Notice, Preferences
from tests.support.composed_mail import composed_mail, html_of
from tests.support.games import at_attack, challenge, duel, lay_out, move, play, position
from tests.support.games_by_format import seated


def attack_links(mail):
    return dict(re.findall(r"^(.* against .*)\n(http\S+\?version\S+)$", mail.body, re.MULTILINE))


def laid_out(ann, bob, own, theirs):
    lay_out(ann, bob, own, theirs)
    return composed_mail(ann, "turn")


def test_a_turn_mail_tells_the_last_move_and_shows_the_dice_and_the_score(ann, bob):
    game = lay_out(ann, bob, "(8):5 (4):2", "(6):3 p(12):11 (20):7")
    move(game, 0, Attack((0,), (0,)))
    mail = composed_mail(bob, "turn")
    assert "Ann took a d6 showing 3" in mail.body
    assert "Ann took a d6 showing 3" in html_of(mail)
    assert "0 points taken\n   [11]   [7]\n   d12    d20\n  Poison\n" in mail.body
    assert "Ann (Avis): 6 points taken" in mail.body
    assert re.findall(r">(\d+)</b>", html_of(mail))[-3:] == ["2", "11", "7"]
    assert not re.search("<img|<svg|url\\(", html_of(mail))


def test_it_gives_full_scores_to_a_reader_whose_table_does(ann, bob):
    move(lay_out(ann, bob, "(8):5 (4):2", "(6):3 (20):7"), 0, Attack((0,), (0,)))
    Player.objects.filter(pk=bob.pk).update(shows_sides=True)
    bob.refresh_from_db()
    assert "Ann (Avis): 12 points\n" in composed_mail(bob, "turn").body


def test_it_tells_what_has_happened_since_the_player_looked_but_not_without_end(ann, bob):
    game = play(duel(ann, bob), until=lambda game: game.version > 15 and at_attack(game))
    player = game.seats.get(awaited_since__isnull=False).player

    def moves_told(seen):
        game.seats.update(seen_version=seen)
        body = composed_mail(player, "turn").body
        return len(re.findall(r"with an? \w+ attack|passed\.", body)), "Earlier moves" in body

    assert moves_told(game.version) == (1, False)
    assert moves_told(game.version - 2) == (2, False)
    told, is_cut = moves_told(0)
    assert 2 < told <= MAX_RECENT_MOVES
    assert is_cut


def test_the_deadline_is_in_the_players_own_zone(ann, bob):
    game = duel(ann, bob)
    game.seats.update(deadline=datetime(2099, 7, 1, 23, 30, tzinfo=UTC))
    bob.time_zone = "Asia/Tokyo"
    mail = composed_mail(bob, "turn")
    for part in (mail.body, html_of(mail)):
        assert "Move by Thursday 2 July, 08:30 JST." in part


def test_a_warning_says_that_time_is_short(ann, bob):
    game = duel(ann, bob)
    game.seats.update(deadline=timezone.now() + timedelta(hours=4))
    Notice.objects.create(player=bob, game=game, kind="deadline", version=game.version)
    assert composed_mail(bob, "turn", "deadline").body.startswith(
        "Time is running out against Ann."
    )


def test_a_few_attacks_are_links_that_pick_the_dice_and_make_no_move(ann, bob, signed_in):
    links = attack_links(laid_out(ann, bob, "(8):5 (4):2", "(6):5 (12):7 (20):19"))
    assert list(links) == [
        "Power: 5 (d8) against 5 (d6)",
        "Skill: 2 (d4) and 5 (d8) against 7 (d12)",
    ]
    version = Game.objects.get().version
    page = signed_in(ann).get(links["Skill: 2 (d4) and 5 (d8) against 7 (d12)"]).text
    picked = re.findall(r'name="(attackers|targets)" value="(\d)"[^>]* checked', page)
    assert sorted(picked) == [("attackers", "0"), ("attackers", "1"), ("targets", "1")]
    assert Game.objects.get().version == version


def test_where_the_kind_of_attack_matters_each_kind_has_a_link(ann, bob):
    links = attack_links(laid_out(ann, bob, "t(8):5", "(6):3"))
    kinds = [parse_qs(urlsplit(url).query)["kind"] for url in links.values()]
    assert sorted(kinds) == [["Power"], ["Trip"]]


def test_like_dice_make_one_link(ann, bob):
    assert len(attack_links(laid_out(ann, bob, "(8):5 (8):5 (8):5", "(6):3 (6):3 (6):3"))) == 1


@pytest.mark.parametrize(
    ("own", "theirs"),
    [("(8):5 (10):7 (12):9", "(4):1 (4):2 (6):3"), ("(4):1 " * 20, "(20):10 " * 20)],
    ids=["nine", "millions"],
)
def test_many_attacks_are_not_listed(ann, bob, own, theirs):
    mail = laid_out(ann, bob, own, theirs)
    assert attack_links(mail) == {}
    assert "must pass" not in mail.body


def test_a_player_with_no_attack_is_told_so(ann, bob):
    assert "You have no attack, so you must pass." in laid_out(ann, bob, "(4):1", "(6):5").body


@pytest.mark.parametrize(
    ("format", "seats"), [("tag-team", 4), ("fifth-wheel", 5), ("royale", 2), ("chaos", 8)]
)
def test_every_turn_of_every_format_has_a_mail(make_player, format, seats):
    players = [make_player(f"P{number}") for number in range(seats)]

    def has_mailed_enough(game):
        for number in position(game).to_act:
            mail = composed_mail(players[number], "turn")
            assert mail.body.startswith("Your turn against P")
            assert re.search(r"^You\b", mail.body, re.MULTILINE)
            assert "None" not in mail.body + html_of(mail)
        return game.is_over or game.version > seats + 12

    play(seated(players, format), until=has_mailed_enough)


def test_the_mails_of_a_game_form_one_thread(ann, bob):
    def thread(mail):
        return mail.extra_headers["References"], mail.extra_headers["In-Reply-To"]

    game = challenge(ann, bob)
    invitation = composed_mail(bob, "challenge")
    game = take_seat(game.pk, bob)
    turn = composed_mail(bob, "turn")
    move(game, 0, Resign())
    assert thread(invitation) == thread(turn) == thread(composed_mail(bob, "end"))
    assert turn.subject == f"Your turn against Ann (game {game.pk})"
    assert invitation.subject == f"Ann challenges you (game {game.pk})"
    challenge(ann, bob)
    assert set(thread(composed_mail(bob, "challenge"))).isdisjoint(thread(turn))


def test_a_start_says_whom_the_game_waits_for(ann, bob):
    duel(ann, bob, ("(4) (6)", "Hammer"))
    body = composed_mail(ann, "start").body
    assert body.startswith("Your game against Bob has started.")
    assert "Waiting for Bob." in body


def test_an_end_says_how_the_game_ended(ann, bob):
    move(play(duel(ann, bob), until=at_attack), 1, Resign())
    assert composed_mail(ann, "end").body.startswith("You won against Bob.\nEnded by resignation.")
    Notice.objects.all().delete()
    move(duel(ann, bob), 1, Resign())
    assert composed_mail(ann, "end").body.startswith("Your game against Bob was aborted.")


def test_several_games_are_listed_most_urgent_first(ann, bob, cy):
    invited, unhurried, soon, sooner = challenge(cy, ann), *(duel(ann, bob) for _ in range(3))
    soon.seats.update(deadline=timezone.now() + timedelta(days=2))
    sooner.seats.update(deadline=timezone.now() + timedelta(days=1))
    mail = composed_mail(ann)
    assert mail.subject == "4 games are waiting on you"
    assert "References" not in mail.extra_headers
    for part in (mail.body, html_of(mail)):
        listed = [int(pk) for pk in re.findall(r"/games/(\d+)/", part)]
        assert listed == [sooner.pk, soon.pk, unhurried.pk, invited.pk]


def test_a_long_digest_gives_its_last_games_a_line_each(ann, bob):
    for _ in range(MAX_GAMES_IN_FULL + 2):
        challenge(bob, ann)
    mail = composed_mail(ann, digest=True)
    assert mail.subject == f"Daily digest: {MAX_GAMES_IN_FULL + 2} games are waiting on you"
    assert mail.body.count("Bob challenges you.") == MAX_GAMES_IN_FULL
    assert "And 2 more:" in mail.body
    for part in (mail.body, html_of(mail)):
        assert len(set(re.findall(r"/games/(\d+)/", part))) == MAX_GAMES_IN_FULL + 2


def test_a_notice_about_no_game_is_told_by_its_headline(ann):
    Notice.objects.create(player=ann, kind="end", headline="The cup is over", url="/cup/")
    assert re.search(r"The cup is over\.\nhttp://\S+/cup/", composed_mail(ann).body)


def test_there_is_no_mail_for_a_turn_already_taken(ann, bob):
    move(duel(ann, bob), 1, Choose({"X": 8}))
    assert composed_mail(bob, "turn") is None


def test_the_headers_and_both_parts_offer_the_same_way_out(ann, bob, client):
    duel(ann, bob)
    mail = composed_mail(bob, "turn")
    sent = message_from_bytes(mail.message().as_bytes())
    url = sent["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert url in mail.body
    assert f'href="{url}"' in html_of(mail)
    client.post(url, {"List-Unsubscribe": "One-Click"})
    assert Preferences.objects.values_list("turn", "end").get(player=bob) == ("off", "now")


def test_names_stay_text(ann, bob):
    name = "<b>O'&\nBcc: x@y.z"
    Player.objects.filter(pk=ann.pk).update(username=name)
    game = challenge(ann, bob)
    mails = [composed_mail(bob, "challenge"), composed_mail(bob, digest=True)]
    take_seat(game.pk, bob)
    for mail in [*mails, composed_mail(bob, "turn")]:
        assert name in mail.body
        assert "<b>O" not in html_of(mail)
        assert "<b>O'&" in unescape(html_of(mail))
        assert mail.message()["Bcc"] is None


def test_a_turn_mail_costs_two_queries(ann, bob, django_assert_num_queries):
    lay_out(ann, bob, "(8):5", "(6):3")
    notices = list(Notice.objects.filter(player=ann, kind="turn").with_games())
    with django_assert_num_queries(2):
        assert compose(ann, notices, digest=False, message_id="<1@example.com>")


def test_a_deadline_that_has_passed_is_not_given_as_one_to_meet(ann, bob):
    game = duel(ann, bob, move_time=timedelta(days=1))
    game.seats.update(deadline=game.changed_at - timedelta(hours=1))
    body = composed_mail(bob, "turn").body
    assert "Your time ran out on" in body
    assert "Move by" not in body
