"""Uploading a zip of art and flavour text: matching, the preview, and the limits."""

import struct
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.catalogue.illustrations import prepare_illustration
from games.catalogue.importing.art import archive
from games.catalogue.importing.art.names import ButtonFinder, NoMatch
from games.catalogue.importing.decode_file import read_prose
from games.catalogue.importing.rows import UnreadableFile
from games.models import ArtItem, Button, ButtonSet, Upload, UploadPart
from infra.jobs import thinking_queue
from tests.safety.roles import markup
from tests.safety.test_markup import checked
from tests.support.games import button
from tests.support.page_reading import words


def picture(colour="red"):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as opened:
        for name, contents in files.items():
            opened.writestr(name, contents)
    return file.getvalue()


def patched(data, signature, offset, layout, *values):
    """Return a zip with a field of its last header of some kind overwritten."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(signature) + offset, *values)
    return bytes(changed)


@pytest.fixture
def staff(make_player, signed_in):
    return signed_in(make_player("Dee", staff=True))


def send(client, data, has_right="on"):
    fields = {"file": SimpleUploadedFile("art.zip", data), "has_right": has_right}
    return client.post("/import/art/", fields, follow=True)


def prepared(client, files):
    """Upload these files, let the worker read them, and return the upload's path."""
    path = send(client, zipped(files)).request["PATH_INFO"]
    thinking_queue.run_pending()
    return path


def confirm(client, path, **fields):
    client.post(path, fields)
    thinking_queue.run_pending()
    return client.get(path)


def reasons():
    return dict(ArtItem.objects.exclude(reason="").values_list("place", "reason"))


def test_pictures_and_text_reach_their_buttons_once_confirmed(staff):
    files = {
        "art/avis.png": picture(),
        "art/Avis.txt": "First line.\r\nSecond\u2019s line.\r\n".encode("cp1252"),
        "__MACOSX/art/._avis.png": "x",
        "art/.DS_Store": "x",
        "text.csv": 'My list\nButton;Flavor Text\nhammer;"Hits; hard, too"\nBauer;\n',
    }
    reading = send(staff, zipped(files))
    path = reading.request["PATH_INFO"]
    assert "1 of 3 done" in words(reading)
    staff.post(path)  # too early to confirm
    thinking_queue.run_pending()
    assert "has 3 new pictures or texts" in words(staff.get(path))
    shown = staff.get(f"{path}{ArtItem.objects.get(is_picture=True).pk}.webp").content
    assert not button("Avis").has_illustration
    assert not UploadPart.objects.exists()

    staff.post(path)
    assert "added 3 pictures or texts" in words(confirm(staff, path))

    assert bytes(button("Avis").illustration.image) == shown == prepare_illustration(picture())
    assert button("Avis").description == "First line.\nSecond\u2019s line."
    assert button("Hammer").description == "Hits; hard, too"
    assert LogEntry.objects.count() == 1
    assert "would change nothing" in words(staff.get(prepared(staff, files)))


@pytest.mark.parametrize("replace", [{}, {"replace": "on"}])
def test_what_a_button_has_is_replaced_only_on_purpose(staff, replace):
    button("Avis").illustrate(old := prepare_illustration(picture("blue")))
    Button.objects.filter(name="Avis").update(description="Old")
    path = prepared(staff, {"avis.png": picture(), "avis.txt": "New", "hammer.txt": "Hits"})
    assert "Now: Old New" in words(staff.get(path))
    confirm(staff, path, **replace)
    assert button("Avis").description == ("New" if replace else "Old")
    assert (bytes(button("Avis").illustration.image) != old) == bool(replace)
    assert button("Hammer").description == "Hits"


def test_an_edit_or_a_deletion_after_the_preview_is_kept(staff):
    path = prepared(staff, {"avis.txt": "Zip's", "hammer.txt": "Hits", "bauer.png": picture()})
    Button.objects.filter(name="Avis").update(description="Edited")
    button("Hammer").delete()
    button("Bauer").illustrate(b"edited")
    assert "added 0" in words(confirm(staff, path, replace="on"))
    assert button("Avis").description == "Edited"
    assert bytes(button("Bauer").illustration.image) == b"edited"
    assert reasons()["hammer.txt"] == "Its button has left the catalogue."


def test_a_zip_discarded_while_it_is_read_ends_its_progress_page(staff):
    path = send(staff, zipped({"avis.png": picture()})).request["PATH_INFO"]
    staff.post(f"{path}discard/")
    assert staff.get(path, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "expired or been discarded" in staff.get(path).text
    assert (ArtItem.objects.count(), UploadPart.objects.count()) == (0, 0)


def test_what_cannot_be_used_says_why(staff):
    cases = {
        "nobody.png": (picture(), "No button has this name"),
        "avis.png": (picture()[:30], "not a whole PNG"),
        "b/avis.jpg": (picture(), "avis.png is for the same button"),
        "hammer.gif": ("GIF89a", "Only PNG, JPEG and WebP"),
        "hammer.txt": ("x" * 2001, "2,001 characters"),
        "bauer.txt": ("x" * 70_000, "at most 64 KB"),
        "stark.txt": (" \n", "no text"),
        "text.xlsx": ("PK", "Save this workbook as CSV"),
        "list.csv": ("name,set,recipe\n", "needs the headings"),
    }
    files = {name: contents for name, (contents, _) in cases.items()}
    path = prepared(staff, files | {"t.csv": "name,text\nKith,Hello, there\n"})
    found = reasons()
    assert [name for name, (_, reason) in cases.items() if reason not in found[name]] == []
    assert "Put the text in quotes" in found["t.csv, line 2 (Kith)"]
    assert "10 cannot be used" in words(staff.get(path))


NAMES = {
    "Core": ["Steve (The Core)", "Dr. Clay", "Luna & Artemis", "Zoë", "Bun-Bun", "BunBun", "007"],
    "Lunch": ["Steve", "Art", "Иван", "Soja's Guardians"],
}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("stevethecore.png", "Steve (The Core)"),
        ("STEVE.PNG", "Steve"),
        ("scans/core/large/steve.png", "Steve (The Core)"),
        ("Core - Steve.png", "Steve (The Core)"),
        ("dr_clay.jpg", "Dr. Clay"),
        ("Dr. Clay/flavour text.txt", "Dr. Clay"),
        ("Dr. Clay/art.png", "Dr. Clay"),
        ("Lunch/art.png", "Art"),
        ("03 - Dr Clay_art.png", "Dr. Clay"),
        ("drclay.txt.txt", "Dr. Clay"),
        ("luna and artemis.png", "Luna & Artemis"),
        ("lunaartemis.png", "Luna & Artemis"),
        ("Zoe\N{COMBINING DIAERESIS}.png", "Zoë"),
        ("zoe.png", "Zoë"),
        ("Soja\u2019s Guardians.png", "Soja's Guardians"),
        ("иван.png", "Иван"),
        ("007.png", "007"),
        ("bun-bun.png", "Bun-Bun"),
        ("bun_bun.png", "The name fits Bun-Bun and BunBun. Spell it exactly as one of them."),
        ("Steve/Stevie.png", "No button has this name."),
        ("Steve/_.png", "No button has this name."),
    ],
)
def test_names_as_people_write_them(path, name):
    buttons = [Button(name=n, set=ButtonSet(name=s)) for s, names in NAMES.items() for n in names]
    for each in buttons:
        each.folded_name = each.name.lower()
    try:
        found = ButtonFinder(buttons).for_path(PurePosixPath(path)).name
    except NoMatch as error:
        found = str(error)
    assert found == name


def test_names_from_windows_and_from_tools_that_do_not_flag_utf8():
    data = zipped({"a\\Zoë.png": "x", "a\\": ""}).replace(b"\x00\x08\x08\x00", b"\x00\x00\x08\x00")
    assert archive.Archive(BytesIO(data)).files() == [(PurePosixPath("a/Zoë.png"), 0)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Hi", "Zoë!", "“Wait…”—he said.", "Ned\u2019s café", "½ a pint, £2"]
)
def test_a_short_text_in_any_usual_encoding(text, encoding):
    assert read_prose(text.encode(encoding)) == text


SMALL = zipped({"avis.txt": "Hello"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (picture(), "not a whole zip"),
        (SMALL[:-10], "not a whole zip"),
        (zipped({"[Content_Types].xml": ""}), "a workbook or a document"),
        (zipped({"__MACOSX/._a": ""}), "no pictures or texts"),
        (patched(SMALL, b"PK\1\2", 24, "<I", 251 * 2**20), "unpack to at most 250 MB"),
        (patched(SMALL, b"PK\1\2", 20, "<I", 10**6), "its files overlap"),
        (patched(zipped(dict.fromkeys("abcd", "")), b"PK\5\6", 8, "<HH", 1, 1), "at most 3 files"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_zip_is_refused_whole(staff, monkeypatch, data, message):
    monkeypatch.setattr(archive, "MAX_ENTRIES", 3)
    assert message in words(send(staff, data))
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (patched(zipped({"a": "x" * 10**6}), b"PK\1\2", 24, "<I", 10), "damaged"),
        (zipped({"a": "x"}, ZIP_BZIP2), "compression is unusual"),
        (patched(SMALL, b"PK\1\2", 8, "<H", 1), "password"),
    ],
    ids=["understated size", "bzip2", "password"],
)
def test_an_entry_is_not_unpacked_past_what_it_states(data, message):
    with pytest.raises(UnreadableFile, match=message):
        archive.check_zip(BytesIO(data)).read(0, max_kb=10_000)


def test_the_right_to_publish_must_be_stated(staff):
    assert "right to publish can be uploaded" in words(send(staff, SMALL, has_right=""))
    assert not Upload.objects.exists()


def test_markup_in_a_zip_stays_text(staff):
    Button.objects.filter(name="Avis").update(description=markup("old"))
    path = prepared(staff, {"<zq>/avis.txt": markup("new"), "z<zq>/avis.txt": "Again"})
    pages = "".join(staff.get(path, {"show": show}).text for show in ("left_out", "replaces"))
    for typed in (markup("old"), markup("new"), "z<zq>/avis.txt", "<zq>/avis.txt is for the same"):
        assert typed in checked(pages, path)
