"""Starting, resuming and winning the campaign's fights, and keeping the progress."""

import pytest
from msgspec.structs import replace

from accounts.models import Player
from accounts.signals import data_requested
from accounts.suspension_and_deletion import delete_account
from buttonmen import Resign
from games.models import Button, ButtonSet, Game, Seat
from games.setup import computer_seats
from games.setup.actions import SeatRequest, create_game, rematch
from learning.campaign import opponents
from learning.campaign.fights import start_or_resume
from learning.campaign.progress import Progress
from learning.models import CampaignFight
from notifications.models import Notice
from stats.counting.count_finished_games import count_waiting
from tests.support.campaign import OPPONENTS, finish, lose, main_buttons, win
from tests.support.games import button, duel, fresh, move, run_concurrently
from tests.support.page_reading import words
from tests.support.players import PASSWORD

pytestmark = pytest.mark.django_db

FIRST, SECOND, THIRD = OPPONENTS[:3]
GUESTS = Player.objects.filter(is_guest=True)


def url(opponent):
    return f"/learn/campaign/{opponent.slug}/"


def next_opponent(player):
    return Progress(player).next.opponent


@pytest.fixture
def edit_opponents(monkeypatch):
    """Return a function that replaces the first faction's opponents, as a new release might."""

    def edit(*edited):
        first, *rest = opponents.all_factions()
        monkeypatch.setattr(
            opponents, "all_factions", lambda: (replace(first, opponents=edited), *rest)
        )
        opponents.all_opponents.cache_clear()

    yield edit
    opponents.all_opponents.cache_clear()


def test_a_visitor_starts_in_one_tap_and_a_second_resumes(client):
    assert main_buttons(client.get("/learn/campaign/")) == [(f"Fight {FIRST.name}", url(FIRST))]
    assert FIRST.line in words(client.get(url(FIRST)))
    assert not GUESTS.exists()

    table = client.post(url(FIRST), follow=True)
    game = Game.objects.get()
    assert table.context["game"] == game
    assert (game.status, game.is_rated, game.move_time) == ("playing", False, None)
    assert [seat.player for seat in game.all_seats] == [
        GUESTS.get(),
        Player.objects.computer("easy"),
    ]
    assert client.post(url(FIRST)).url == game.get_absolute_url()
    assert ("Back to the fight", url(FIRST)) in main_buttons(client.get("/learn/campaign/"))


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_make_one_fight(ann):
    one, other = run_concurrently(*[lambda: start_or_resume(ann, FIRST)] * 2)
    assert one == other == Game.objects.get()


def test_with_guests_off_a_visitor_is_sent_to_sign_up_and_back(client, settings):
    settings.BUTTONMEN_GUESTS = False
    page = client.post(url(FIRST), follow=True)
    assert "You need an account" in words(page)
    assert page.context["redirect_field_value"] == url(FIRST)
    assert not Game.objects.exists()


def test_nobody_can_start_a_fight_that_they_have_not_reached(client):
    assert not main_buttons(client.get(url(SECOND)))
    assert f"You have not reached {SECOND.name}" in words(client.post(url(SECOND), follow=True))
    assert client.post("/learn/campaign/nobody/").status_code == 404
    assert not GUESTS.exists()


def test_the_limit_on_games_with_the_computer_is_explained(ann, signed_in, monkeypatch):
    monkeypatch.setattr(computer_seats, "MAX_COMPUTER_GAMES", 0)
    assert "Finish or resign one first" in words(signed_in(ann).post(url(FIRST), follow=True))
    assert not Game.objects.exists()


def test_only_a_win_moves_on_and_a_lost_replay_takes_nothing_back(ann):
    move(start_or_resume(ann, FIRST), 0, Resign())  # aborted
    lose(ann, FIRST)
    assert next_opponent(ann) == FIRST
    win(ann, FIRST)
    lose(ann, FIRST)
    win(ann, FIRST)
    assert (next_opponent(ann), Progress(ann).beaten) == (SECOND, 1)
    assert Game.objects.count() == 5


def test_a_rematch_or_a_copy_of_the_fight_counts_for_nothing(ann):
    again = finish(rematch(lose(ann, FIRST), ann, swapped=False), winner=0)
    places = [
        SeatRequest(ann, button(FIRST.your_button)),
        SeatRequest(Player.objects.computer(FIRST.level), button(FIRST.button)),
    ]
    finish(create_game(ann, places, FIRST.rules, "by hand"), winner=0)
    assert next_opponent(ann) == FIRST
    assert (again.all_seats[1].name, again.occasion) == ("Easy Computer", "")


def test_the_opponent_has_its_own_name_and_face_everywhere(ann, signed_in, edit_opponents):
    game = win(ann, FIRST)
    edit_opponents(replace(FIRST, name="Somebody Else", face={}), SECOND)
    count_waiting()
    client = signed_in(ann)
    for path in (game.get_absolute_url(), "/games/finished/"):
        page = client.get(path)
        assert FIRST.name in words(page)
        assert FIRST.portrait.code in page.text
        assert "Easy Computer" not in page.text
    assert FIRST.name in words(client.get("/stats/games/?player=Ann"))
    headlines = set(Notice.objects.values_list("headline", flat=True))
    assert f"You won against {FIRST.name}" in headlines
    assert all(FIRST.name in each for each in headlines)


def test_mail_names_the_opponent(ann, post):
    start_or_resume(ann, FIRST)
    game = fresh(Game.objects.get())
    finish(game, winner=0)
    (mail,) = post.after(minutes=10)
    assert mail["Subject"].startswith(f"You won against {FIRST.name}")
    assert "Easy Computer" not in mail.get_body(["plain"]).get_content()


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: ButtonSet.objects.update(enabled=False),
        lambda rows: rows.update(name="Renamed", recipe="(99)"),
        lambda rows: rows.delete(),
    ],
    ids=["disabled", "edited", "deleted"],
)
def test_staff_changes_to_the_catalogue_leave_a_fight_as_it_is(ann, signed_in, change):
    change(Button.objects.filter(name__in=[FIRST.button, FIRST.your_button]))
    client = signed_in(ann)
    assert FIRST.button in words(client.get(url(FIRST)))
    game = win(ann, FIRST)
    played = [(seat.button.name, seat.button.recipe) for seat in game.all_seats]
    assert played == [(each.name, each.recipe) for each in FIRST.buttons]
    count_waiting()
    assert main_buttons(client.get(game.get_absolute_url())) == [
        (f"Fight {SECOND.name}", url(SECOND))
    ]


def test_progress_survives_opponents_being_added_and_removed(ann, signed_in, edit_opponents):
    removed = win(ann, FIRST)
    win(ann, SECOND)
    start_or_resume(ann, THIRD)
    added = replace(FIRST, slug="new-face", name="New Face")
    edit_opponents(added, SECOND, THIRD)
    progress = Progress(ann)
    assert (progress.next.opponent, progress.beaten) == (added, 1)
    assert all(progress.standing(each).is_open for each in (added, SECOND, THIRD))
    assert FIRST.name in words(signed_in(ann).get(removed.get_absolute_url()))


def test_each_faction_and_the_whole_end_with_a_moment(ann, signed_in):
    client = signed_in(ann)
    games = [win(ann, each) for each in OPPONENTS[:5]]
    assert "The Core is yours" in words(client.get(games[4].get_absolute_url()))
    for other in (games[3], win(ann, OPPONENTS[4])):
        assert "is yours" not in words(client.get(other.get_absolute_url()))

    *_, last = (win(ann, each) for each in OPPONENTS[5:])
    for path in (last.get_absolute_url(), "/learn/", "/learn/campaign/"):
        assert "Fight City is yours" in words(client.get(path))
    assert 'id="campaign"' not in client.get("/").text
    assert main_buttons(client.get(url(FIRST))) == [(f"Fight {FIRST.name} again", url(FIRST))]


def test_the_home_page_offers_it_to_those_who_are_idle_or_have_begun(ann, bob, signed_in):
    client = signed_in(ann)
    assert f"Fight {FIRST.name}" in words(client.get("/"))
    duel(ann, bob)
    assert FIRST.name not in words(client.get("/"))
    win(ann, FIRST)
    for path in ("/", "/learn/"):
        assert f"Fight {SECOND.name}" in words(client.get(path))


def test_signing_in_adds_a_guests_progress_to_the_accounts(client, ann):
    start_or_resume(ann, FIRST)
    client.post(url(FIRST))
    finish(Game.objects.get(host=GUESTS.get()), winner=0)
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert next_opponent(ann) == SECOND
    assert not GUESTS.exists()


def test_progress_is_exported_and_erased_with_the_account(ann, bob):
    lost, won = lose(ann, FIRST), win(ann, FIRST)
    win(bob, FIRST)
    sections = [each for _, each in data_requested.send(Player, player=ann) if "campaign" in each]
    assert sections[0]["campaign"] == [
        {"opponent": FIRST.slug, "game": lost.pk, "result": Seat.Result.LOST},
        {"opponent": FIRST.slug, "game": won.pk, "result": Seat.Result.WON},
    ]
    delete_account(ann)
    assert CampaignFight.objects.get().player == bob


def test_the_first_fight_has_no_special_to_learn():
    assert [each.special for each in FIRST.buttons] == ["", ""]
