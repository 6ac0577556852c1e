"""Reports, blocks and suspensions, when their player changes address or deletes the account."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.actions import change_address, create_player, set_address
from accounts.models import AddressKey, AddressMark, Block, Player, Report
from accounts.personal_data.export import export
from accounts.safety import address_marks
from accounts.safety.block_actions import block, unblock
from accounts.safety.block_queries import is_blocked_either_way
from accounts.safety.reports import make_report, mark_handled
from accounts.suspension_and_deletion import delete_account, reinstate, suspend
from buttonmen_site.tasks import clear_expired
from tests.accounts.test_reports import PLAYERS, REPORTS, act
from tests.support.games import challenge, fresh
from tests.support.page_reading import words
from tests.support.players import PASSWORD, give_password

BARRED = "That address cannot be used here"


@pytest.fixture
def staff(make_player, signed_in):
    return give_password(signed_in(make_player("Boss", staff=True)))


def report(reporter, reported):
    return make_report(reporter, reported, "abuse", "Rude", None, f"{reported}: you stink")


def join(email, name="Newcomer"):
    return create_player(name, email, PASSWORD)


def test_coming_back_keeps_the_report_and_the_block(ann, bob, signed_in, sign_up, staff):
    made, browser = report(ann, bob), signed_in(bob)
    block(ann, bob)
    assert "follow your address" in words(browser.get("/accounts/data/delete/"))
    browser.post("/accounts/data/delete/", {"password": PASSWORD})
    assert f"Former player {bob.pk} (was Bob)" in words(staff.get(REPORTS))

    sign_up(username="Robert", email="bob@example.com")

    robert = Player.objects.named("Robert")
    assert list(Block.objects.values_list("player", "blocked")) == [(ann.pk, robert.pk)]
    assert "Robert (was Bob)" in words(staff.get(REPORTS))
    assert "Bob: you stink" in words(staff.get(f"{REPORTS}{made.pk}/change/"))
    assert export(ann)["reports"][0]["about"] == "Bob"
    delete_account(robert)
    assert is_blocked_either_way(ann, [join("bob@example.com").pk])


@pytest.mark.parametrize(
    ("first", "second", "follows"),
    [
        ("bob@example.com", "BOB+again@Example.com", True),
        ("b.ob@gmail.com", "bo.b@googlemail.com", True),
        ("b.ob@example.com", "bob@example.com", False),
        ("bob@example.com", "bob@example.org", False),
    ],
)
def test_another_spelling_of_the_mailbox_is_followed(ann, settings, first, second, follows):
    block(ann, join(first, "Bob"))
    settings.SECRET_KEY = "another key, as after a leak or on a new machine"
    assert is_blocked_either_way(ann, [join(second, "Bob2").pk]) is follows


@pytest.mark.parametrize("deletes", [False, True])
@pytest.mark.parametrize("email", ["bob@example.com", "bob+1@spare11.test"])
def test_changing_the_address_first_sheds_nothing(ann, bob, deletes, email):
    block(ann, bob)
    for number in range(12):
        change_address(bob, f"bob@spare{number}.test")
    assert AddressMark.objects.count() == address_marks.MAX_MARKS_PER_PLAYER
    if deletes:
        delete_account(bob)
    assert is_blocked_either_way(ann, [join(email).pk])


def test_moving_to_the_address_later_brings_the_block_and_ends_a_challenge(ann, bob, cy):
    block(ann, bob)
    delete_account(bob)
    waiting = challenge(cy, ann)
    change_address(cy, "bob@example.com")
    assert is_blocked_either_way(ann, [cy.pk])
    assert fresh(waiting).ending == "declined"


def test_a_blocker_who_takes_the_address_does_not_block_themselves(ann, bob):
    block(ann, bob)
    delete_account(bob)
    change_address(ann, "bob@example.com")
    assert not Block.objects.exists()
    assert not AddressMark.objects.exists()


def test_a_suspension_bars_the_address_everywhere_until_it_is_lifted(
    ann, bob, signed_in, sign_up, staff
):
    suspend(bob)
    delete_account(bob)

    assert BARRED in words(sign_up(email="bob@example.com"))
    moving = {"action_add": "", "email": "bob@example.com"}
    assert BARRED in words(signed_in(ann).post("/accounts/email/", moving))
    with pytest.raises(CommandError, match=BARRED):
        call_command("create_player", "Dot", email="bob@example.com", password=PASSWORD)
    for page in ["add/", f"{ann.pk}/change/"]:
        refused = staff.post(PLAYERS + page, {"username": "Dot", "email": "bob@example.com"})
        assert f"The suspension of Former player {bob.pk} bars" in words(refused)
    assert f"Former player {bob.pk}" in words(staff.get(PLAYERS, {"q": "bob@example.com"}))

    act(staff, PLAYERS, "reinstate", bob)
    assert not AddressMark.objects.exists()
    assert join("bob@example.com").is_active


def test_staff_can_suspend_on_a_report_whose_player_has_left(ann, bob, cy, staff, link_sent_to):
    made = report(ann, bob)
    delete_account(bob)
    browser = Client()
    browser.force_login(cy)
    give_password(browser).post("/accounts/email/", {"action_add": "", "email": "bob@example.com"})

    act(staff, REPORTS, "suspend", made, confirmed="yes")

    assert BARRED in words(browser.post(link_sent_to("bob@example.com"), follow=True))
    assert Player.objects.named("Cy").email == "cy@example.com"


def test_nothing_is_kept_of_a_player_with_nothing_against_them(ann, bob):
    block(bob, ann)
    set_address(bob, "new@example.com", confirmed=True)
    delete_account(bob)
    assert not AddressMark.objects.exists()


def test_an_address_is_forgotten_when_the_last_thing_against_it_ends(ann, bob, cy, signed_in):
    report(ann, bob)
    block(ann, bob)
    block(cy, bob)
    delete_account(bob)
    mark_handled(Report.objects.all())
    unblock(cy, bob)
    assert AddressMark.objects.count() == 1

    browser, name = signed_in(ann), f"Former player {bob.pk}"
    assert name in words(browser.get("/accounts/blocked/"))
    browser.post("/accounts/blocked/", {"unblock": name})

    assert not AddressMark.objects.exists()
    assert not is_blocked_either_way(ann, [join("bob@example.com").pk])


def test_handled_reports_of_deleted_accounts_are_erased_in_time(ann, bob, cy, make_player):
    dot, eve = make_player("Dot"), make_player("Eve")
    report(ann, bob), report(bob, ann)
    behind_suspension, among_the_living = report(ann, cy), report(ann, dot)
    suspend(cy)
    Report.objects.update(handled_at=timezone.now() - timedelta(days=91))
    lately_handled, still_open = report(eve, bob), report(bob, eve)
    mark_handled(Report.objects.filter(pk=lately_handled.pk))
    for player in (bob, cy):
        delete_account(player)

    clear_expired()

    kept = {among_the_living, lately_handled, still_open}
    assert set(Report.objects.all()) == kept | {behind_suspension}
    reinstate(cy)
    clear_expired()
    assert set(Report.objects.all()) == kept


def test_the_upgrade_marks_those_already_blocked_reported_or_suspended(ann, bob, cy, make_player):
    dot = make_player("Dot")
    Block.objects.create(player=ann, blocked=bob)
    Report.objects.create(reporter=ann, reported=cy, reason="spam")
    Player.objects.filter(pk=dot.pk).update(is_active=False)
    AddressKey.objects.all().delete()

    for step in import_module("accounts.migrations.0006_mark_addresses").Migration.operations:
        step.code(apps, None)

    assert Report.objects.get().reported_name == "Cy"
    marks = [address_marks.marks_of(each.email).first() for each in (ann, bob, cy, dot)]
    assert [mark and mark.is_suspended for mark in marks] == [None, False, False, True]
