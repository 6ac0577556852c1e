"""Importing buttons on a page: the preview, the choice of sets, and what can happen in between."""

import json
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from buttonmen_site.tasks import clear_expired
from games.catalogue.importing import button_uploads, uploads
from games.catalogue.workshop import create_button
from games.models import Button, ButtonSet, Upload, UploadPart
from tests.games.catalogue.test_workbooks import workbook
from tests.safety.roles import markup
from tests.safety.test_markup import checked
from tests.support.page_reading import words

TABLE = "name,set,recipe\nNed,Our Club,4 6 X\nZoë,Our Club,p8 8\nKip,Rivals,20 20\n"
BAD = "Oops,Our Club,(4\n"


@pytest.fixture
def dee(make_player):
    return make_player("Dee", staff=True)


@pytest.fixture
def staff(dee, signed_in):
    return signed_in(dee)


def send(client, contents, name="club.csv", **fields):
    data = contents.encode() if isinstance(contents, str) else contents
    return client.post("/import/", {"file": SimpleUploadedFile(name, data), **fields}, follow=True)


def confirm(client, preview, sets=(0, 1), **fields):
    upload = preview.context["upload"]
    fields = {"revision": upload.revision, "sets": sets, **fields}
    return client.post(upload.get_absolute_url(), fields, follow=True)


def imported():
    return dict(Button.objects.filter(published_as="").values_list("name", "recipe"))


def test_only_the_chosen_sets_are_imported_and_only_once_confirmed(staff):
    preview = send(staff, TABLE)
    assert "club.csv would add 3 buttons" in words(preview)
    assert imported() == {}
    assert "Choose at least one set" in words(confirm(staff, preview, sets=[]))

    result = confirm(staff, preview, sets=[0])

    assert "added 2 buttons. You left out 1 set." in words(result)
    assert imported() == {"Ned": "(4) (6) (X)", "Zoë": "p(8) (8)"}
    assert not ButtonSet.objects.filter(name="Rivals")
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Our Club"]
    assert not UploadPart.objects.exists()


def test_a_buttonweavers_list(staff):
    fans = [{"buttonName": "Ned", "buttonSet": "Fans", "recipe": "(4) (X)"}]
    confirm(staff, send(staff, json.dumps({"data": fans}), "reply.json"), sets=[0])
    assert imported() == {"Ned": "(4) (X)"}


def test_bad_rows_are_listed_and_left_out_only_on_purpose(staff):
    preview = send(staff, TABLE + BAD + "Avis,Rivals,4 4\n")
    assert "Oops Line 5" in words(preview)
    assert "Soldiers has a button of that name" in words(preview)

    refused = confirm(staff, preview, sets=[1])
    assert "Tick this to go on without them" in words(refused)
    assert [is_ticked for _, is_ticked in refused.context["sets"]] == [False, True]
    assert imported() == {}

    assert "Oops Line 5" in words(confirm(staff, preview, leave_out_bad="on"))
    assert set(imported()) == {"Ned", "Zoë", "Kip"}


def test_a_second_tap_changes_nothing_even_if_it_began_before_the_first_ended(staff):
    preview = send(staff, TABLE)
    as_the_second_read_it = Upload.objects.get()
    confirm(staff, preview, sets=[0])
    Button.objects.get(name="Ned").delete()

    button_uploads.confirm(as_the_second_read_it, [0, 1])
    assert "added 2 buttons" in words(confirm(staff, preview))
    assert (set(imported()), LogEntry.objects.count()) == ({"Zoë"}, 1)


@pytest.mark.parametrize("set_name", ["Our Club", "Elsewhere"])
def test_a_change_to_a_chosen_button_needs_a_new_confirmation(staff, set_name):
    preview = send(staff, TABLE)
    Button.objects.create(name="Ned", recipe="(12)", set=ButtonSet.objects.create(name=set_name))

    again = confirm(staff, preview)
    assert "The catalogue has changed since that preview" in words(again)
    assert "out of date" in words(confirm(staff, preview))
    assert imported() == {"Ned": "(12)"}

    confirm(staff, again, leave_out_bad="on")
    assert imported()["Ned"] == ("(4) (6) (X)" if set_name == "Our Club" else "(12)")
    assert len(imported()) == 3


def test_a_set_that_was_left_out_stays_unticked_in_the_new_preview(staff):
    preview = send(staff, TABLE)
    Button.objects.create(name="Kip", recipe="(12)", set=ButtonSet.objects.create(name="Rivals"))
    again = confirm(staff, preview, sets=[1])
    ticks = {each.name: is_ticked for each, is_ticked in again.context["sets"]}
    assert ticks == {"Our Club": False, "Rivals": True}
    assert (imported(), LogEntry.objects.count()) == ({"Kip": "(12)"}, 0)


def test_a_change_to_another_button_needs_no_new_confirmation(staff):
    preview = send(staff, TABLE)
    Button.objects.create(name="Kip", recipe="(12)", set=ButtonSet.objects.create(name="Rivals"))
    assert "added 2 buttons" in words(confirm(staff, preview, sets=[0]))
    assert imported()["Kip"] == "(12)"


def test_a_workshop_button_of_the_same_name_is_left_alone(staff, ann):
    own = create_button(ann, "Kip", "(4)")
    confirm(staff, send(staff, TABLE))
    found = Button.objects.filter(name="Kip").order_by("pk").values_list("author", "recipe")
    assert list(found) == [(own.author_id, "(4)"), (None, "(20) (20)")]


def test_columns_can_be_ignored_without_uploading_again(staff):
    preview = send(staff, "Name,Set,Recipe,Swing,Was\nNed,Club,4 6,X,(8)\n")
    assert "give 'Swing' under “Columns to ignore”" in words(preview)
    fields = {"read_again": "yes", "ignored": "'Swing', was"}
    confirm(staff, staff.post(preview.request["PATH_INFO"], fields, follow=True), sets=[0])
    assert imported() == {"Ned": "(4) (6)"}


def test_an_encoding_can_be_named(staff):
    table = ",".join(["Иван", "Клуб", "4 6"]).encode("cp1251")
    assert "name its encoding" in words(send(staff, table))
    assert "no encoding of that name" in words(send(staff, table, encoding="base64"))
    confirm(staff, send(staff, table, encoding="Windows-1251"), sets=[0])
    assert imported() == {"Иван": "(4) (6)"}


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"PK\x03\x04...", "This workbook is damaged"),
        (b"%PDF-1.7", "This is a document"),
        (b"<!DOCTYPE html>", "This is a web page"),
        (b"", "This file is empty"),
        (b" " * (5 * 2**20 + 1), "at most 5 MB"),
        ("".join(f"B{n},S{n},4 4\n" for n in range(501)), "would change 501 sets"),
    ],
    ids=lambda each: str(each[:12]),
)
def test_a_wrong_file_is_explained_and_not_kept(staff, contents, message):
    assert message in words(send(staff, contents))
    assert not Upload.objects.exists()


def test_a_long_file_is_stored_in_parts_and_shown_a_page_at_a_time(staff, monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", 100)
    preview = send(staff, "".join(f"Number {n},Club,4 {n % 9 + 4}\n" for n in range(120)))
    assert preview.text.count("<strong>Number") == 50
    last = staff.get(preview.request["PATH_INFO"], {"show": "added", "page": 3})
    assert last.text.count("<strong>Number") == 20
    confirm(staff, preview, sets=[0])
    assert len(imported()) == 120


def test_an_upload_is_its_uploaders_alone_and_expires(staff, make_player, signed_in):
    preview, other = send(staff, TABLE), signed_in(make_player("Eve", staff=True))
    other.post(f"{preview.request['PATH_INFO']}discard/")
    assert confirm(other, preview).status_code == 404
    clear_expired()
    assert staff.get(preview.request["PATH_INFO"]).status_code == 200

    Upload.objects.update(expires_at=timezone.now() - timedelta(hours=1))
    assert "It has expired" in confirm(staff, preview).text
    clear_expired()
    assert (imported(), Upload.objects.count(), UploadPart.objects.count()) == ({}, 0, 0)


def test_discarding_and_the_limit_on_waiting_uploads(staff):
    paths = [send(staff, TABLE, f"{n}.csv").request["PATH_INFO"] for n in range(6)]
    assert "Discarded 5.csv" in words(staff.post(f"{paths[5]}discard/", follow=True))
    assert [staff.get(path).status_code for path in paths] == [404, 200, 200, 200, 200, 404]


def test_it_needs_the_admins_permissions_and_is_linked_for_those_who_have_them(ann, signed_in):
    def allow(*names):
        ann.user_permissions.set(Permission.objects.filter(codename__in=names))

    client = signed_in(ann)
    allow("add_button", "change_button", "add_buttonset")
    assert send(client, TABLE).status_code == 403  # she is not staff
    assert "/import/" not in client.get("/buttons/").text

    ann.is_staff = True
    ann.save()
    for path in ("/buttons/", "/sets/", "/admin/games/button/"):
        assert 'href="/import/"' in client.get(path).text
    preview = send(client, TABLE)

    allow("change_button")
    assert confirm(client, preview).status_code == 403
    assert client.get("/import/")["Location"] == "/import/art/"
    allow()
    assert client.get("/import/art/").status_code == 403
    assert imported() == {}


def test_staff_without_a_required_second_factor_are_kept_out(dee, signed_in, settings):
    settings.BUTTONMEN_STAFF_SECOND_FACTOR = True
    assert send(signed_in(dee), TABLE).request["PATH_INFO"] == "/accounts/security/"
    assert not Upload.objects.exists()


def test_markup_in_a_file_stays_text(staff):
    name, club = markup("name"), markup("club")
    table = f"name\tset\trecipe\t{markup('x')}\n{name}\t{club}\t4 4\nB\t{club}\t<zq>\1(\n"
    preview = send(staff, table, "<zq>.csv")
    added = staff.get(preview.request["PATH_INFO"], {"show": "added"})
    result = confirm(staff, preview, sets=[0], leave_out_bad="on")
    for page in (preview, added, result, staff.get("/import/")):
        assert "<zq>" in checked(page.text, page.request["PATH_INFO"])


def test_a_workbook_is_previewed_and_imported(staff):
    rows = [["Name", "Set", "Die 1", "Die 2"], ["Ned", "Club", 4, "X"], ["Kip", "Club", -4, 6]]
    preview = send(staff, workbook(Buttons=rows), name="club.xlsx")
    assert "Format the column as text" in words(preview)
    confirm(staff, preview, sets=[0], leave_out_bad="on")
    assert imported() == {"Ned": "(4) (X)"}
