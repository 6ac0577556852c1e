"""The `import_buttons` command, with JSON and CSV files."""

import json
import re
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.catalogue.importing import merge
from games.catalogue.sync_shipped import sync_catalogue
from games.models import Button, ButtonSet

TABLE = 'name,set,recipe\nZoë,Our Club,"(4) (8,12) (X)"\nNed,Our Club,p(6) (20)\n'
CLUB = {"Zoë": "(4) (8,12) (X)", "Ned": "p(6) (20)"}


@pytest.fixture
def run(db, tmp_path):
    """Import these contents, and give all that the command said."""

    def command(contents, *flags):
        file, said = tmp_path / "buttons", StringIO()
        file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        try:
            call_command("import_buttons", file, *flags, stdout=said, stderr=said)
        except CommandError as error:
            said.write(f"Error: {error}")
        return said.getvalue()

    return command


def imported(field="recipe"):
    return dict(Button.objects.filter(published_as="").values_list("name", field))


def everything():
    return list(Button.objects.values()), list(ButtonSet.objects.values())


def listing(name, recipe, button_set="Fans", lacking=False):
    fields = {"buttonName": name, "recipe": recipe, "buttonSet": button_set}
    return fields | {"hasUnimplementedSkill": lacking, "isTournamentLegal": False}


def reply(*listings):
    return json.dumps({"data": listings, "message": "", "status": "ok"})


SAVED = {
    "plain": TABLE,
    **{code: TABLE.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "CRLF": TABLE.replace("\n", "\r\n"),
    "CR": TABLE.replace("\n", "\r"),
    "semicolons": "sep=;\nName;Set;Recipe\nZoë;Our Club;4, (8,12), x\nNed;our club;p6, 20",
    "tabs": "Zoë\tOur Club\t(4), (8,12), (X)\nNed\tOur Club\tp(6), (20)\n",
    "titles and blanks": "Our buttons,,\n,,\n\n" + TABLE.replace("\nNed", "\n,,\n\nNed"),
    "title, no header": "Our buttons\n" + TABLE.partition("\n")[2],
    "reordered": "DICE,Notes,Button Name,SET\n4 (8,12) X,,Zoë,Our Club\np6 20,ok,Ned,Our Club",
    "by hand": "Zoë, Our Club, (4) (8, 12) (X)\nNed, Our Club, p(6) (20)",
    "fenced": f"```csv\n{TABLE}```\n",
    "pasted twice": TABLE * 2,
}


@pytest.mark.parametrize("contents", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(run, contents):
    assert "2 added" in run(contents)
    assert imported() == CLUB
    assert set(imported("set__name").values()) == {"Our Club"}


def test_an_encoding_can_be_named(run):
    run(TABLE.encode("mac-roman"), "--encoding", "mac-roman")
    assert imported() == CLUB


def test_an_ascii_terminal_is_told_of_any_name(db, tmp_path, monkeypatch):
    (tmp_path / "club.csv").write_bytes(TABLE.encode())
    terminal = TextIOWrapper(BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    call_command("import_buttons", tmp_path / "club.csv")
    assert rb"Added Zo\xeb" in terminal.buffer.getvalue()


def test_a_dry_run_and_a_second_run_change_nothing(run):
    before = everything()
    assert "2 added" in run(TABLE, "--dry-run")
    assert everything() == before
    run(TABLE)
    after = everything()
    assert "0 added, 0 updated, 2 unchanged" in run(TABLE)
    assert everything() == after


def test_a_corrected_file_updates_its_own_buttons_and_keeps_what_it_does_not_say(run):
    run(TABLE)
    Button.objects.filter(name="Ned").update(tournament_legal=True)
    assert "Updated Ned: p(6) (20) becomes p(8) (20)." in run(TABLE.replace("p(6)", "p(8)"))
    assert imported("tournament_legal") == {"Zoë": False, "Ned": True}


def test_a_button_is_tournament_legal_only_if_marked(run):
    run("name,set,recipe,Tournament legal?\nA1,Club,4,Yes\nA2,Club,4,FALSE\nA3,Club,4,\n")
    assert imported("tournament_legal") == {"A1": True, "A2": False, "A3": False}


def test_every_bad_row_is_reported_and_nothing_is_imported(run):
    before = everything()
    rows = {
        "Al,Club,(4) (Q)": "Line 4 (Al): Die 2, (Q)",
        ",Club,(4)": "Line 5: Its name is empty",
        "Bo,,(4)": "Line 6 (Bo): Its set is empty",
        "NED,Club,(4)": "Line 7 (NED): Line 3 has a different button",
        "Avis,Club,(4)": "Line 8 (Avis): Soldiers has a button of that name",
        "Cal,Club,4,6,8": "Line 9 (Cal): It has more cells",
        "Di": "Line 10 (Di): It needs a name, a set and a recipe",
        "x" * 61 + ",Club,(4)": "at most 60 characters",
    }
    said = run(TABLE + "\n".join(rows))
    for message in [*rows.values(), "Error: Bad rows: 8 of 10. Nothing was imported."]:
        assert message in said
    assert everything() == before


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "no buttons"),
        ("name,recipe\nNed,(4)", "no heading for the set"),
        ("name,set,recipe,dice\nNed,Club,4,6", "two headings for the recipe"),
        ('name,set,recipe,notes\nNed,Club,4,"ok\nAl,Club,6', "Line 2 is not CSV"),
        ("Ned,Club,4,perhaps", "yes or no, not 'perhaps'"),
        (b"PK\x03\x04", "This workbook is damaged"),
        ("// saved\n" + reply(listing("Ned", "(4)")), "not valid JSON"),
        ('{"data": [', "not valid JSON"),
        ('{"data": null, "message": "Log in first"}', "It says: Log in first"),
        (reply({"buttonName": "Ned"}), "Button 1: Object missing required field `buttonSet`"),
        (" " * (5 * 2**20 + 1), "at most 5 MB"),
        ("a,b,4\n" * 10_001, "at most 10,000 rows"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_a_file_that_cannot_be_read_says_why(run, contents, message):
    assert message in run(contents)
    assert imported() == {}


def test_a_reply_brings_fan_buttons_with_their_specials_or_what_they_wait_for(run):
    run(
        reply(
            listing("Oregon", "(6) (X) (Y)"),
            listing("Braces", "{p,s}(6)  (8)", lacking=True),
            listing("Mayhem", "P(6) (X)", lacking=True),
            listing("Secret", "(6) (8)", lacking=True),
            listing("RandomBMVanilla", "", "RandomBM"),
            listing("CustomBM", "", "CustomBM", lacking=True),
        )
    )
    assert imported("waits_for") == {
        "Oregon": "",
        "Braces": "",
        "Mayhem": "the Full Auto skill",
        "Secret": "its special (Buttonweavers lacks it too)",
    }
    assert imported("special")["Oregon"] == "different-swings"


def test_buttons_whose_special_we_now_have_play_on_import_and_after_an_upgrade(run):
    fans = {"Orry": "b(4) b(P)", "Iowa": "(11) k(T)", "Ashley Jay": "", "Secret": "(6)"}
    run(reply(*(listing(name, recipe, lacking=True) for name, recipe in fans.items())))
    fresh = imported("special"), imported("waits_for")
    assert fresh[0] == {"Orry": "orry", "Iowa": "", "Ashley Jay": "ashley-jay", "Secret": ""}
    assert [name for name, waits in fresh[1].items() if waits] == ["Secret"]
    Button.objects.filter(name__in=fans).update(
        special="", awaited_special="Buttonweavers lacks it too", waits_for="its special"
    )
    sync_catalogue()
    assert (imported("special"), imported("waits_for")) == fresh


def test_published_buttons_stay_as_staff_left_them(run):
    Button.objects.filter(name="Hammer").delete()
    before = everything()
    said = run(
        reply(
            listing("Avis", "(1)", "Soldiers"),
            listing("Hammer", "(6) (12) (20) (20) (X)", "Soldiers"),
            listing("Echo", "", "BROM"),
        )
    )
    assert "Skipped Avis: a published button keeps its own recipe." in said
    assert everything() == before


FIVE_DICE = {"Al": "(4) p(6) (8,12) (10) (X)", "Bo": "(20) (Y)"}
SPREAD = 'Al,Club,4,p6,"(8,12)",10,X\nBo,Club,20,,Y,,\n'


@pytest.mark.parametrize(
    "contents",
    [
        "Name,Set,Dice,,,,\n" + SPREAD,
        "Name,Set,Die 1,Die 2,Die 3,Die 4,Die 5\n" + SPREAD,
        "Name,Set,Dice,,,,\n" + SPREAD.replace("10", "10.0"),
        "NAME,SET,D1,D2,D3,D4,D5\n" + SPREAD,
        "Name,Set,Recipe,die2,,4th die,Die #5\n" + SPREAD,
        "Our club\n\nDice;;;;;Set;Name\n4;p6;(8,12);10;X;Club;Al\n;20;Y;;;Club;Bo",
    ],
)
def test_dice_in_columns_of_their_own_are_joined(run, contents):
    said = run(contents)
    assert imported() == FIVE_DICE
    assert "were joined" in said
    assert "ignored" not in said


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("Name,Set,Dice\n" + SPREAD, "more cells than there are columns"),
        ("Name,Set,Dice,Dice,Dice,Dice,Dice\n" + SPREAD, "two headings for the recipe"),
        ("Name,Set,Dice,Next,Last\nAl,Club,4,6,8", "'6' in column 'Next' looks like more dice"),
        ("Name,Set,Dice,Swing\nAl,Club,4 6,X", "'X' in column 'Swing' looks like more dice"),
        ("Name,Set,Dice,Notes\nAl,Club,4 6,r(8)", "'r(8)' in column 'Notes' looks like more dice"),
        ("Name,Set,Dice,\nAl,Club,4 6,8", "'8' in column D looks like more dice"),
        ("Name,Set,Dice,,\nAl,Club,4,20-Apr,8", "Die 2, 20-Apr"),
        ("Al,Club,4 6 8,X", "may be a die or mean tournament legal"),
        ("Name,Set,Dice" + ",Notes" * 98, "at most 100 columns"),
    ],
    ids=lambda value: value[:30],
)
def test_what_may_be_more_dice_is_never_dropped(run, contents, message):
    assert message in run(contents)
    assert imported() == {}


def test_every_ignored_column_is_named(run):
    said = run("No.,Name,Set,Recipe,Wins,Allowed,,\n1,Al,Club,4 6,12,Y,,easy\n")
    assert imported() == {"Al": "(4) (6)"}
    assert re.findall("Column (.*) was ignored", said) == ["'No.'", "'Wins'", "'Allowed'", "H"]
    assert "No column was read as legality" in said


def test_a_column_that_looks_like_dice_can_be_left_out(run):
    run("Name,Set,Dice,,Was\nAl,Club,4,6,(8)", "--ignore", "was", "--ignore", "D")
    assert imported() == {"Al": "(4)"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-32"])
def test_symbols_and_accents_do_not_mislead_the_decoding(run, encoding):
    run("Crème ½ £5 ©,Señor’s,{p,s}(4) ^(X)! `(4)\n".encode(encoding))  # noqa: RUF001
    assert imported("set__name") == {"Crème ½ £5 ©": "Señor’s"}  # noqa: RUF001


@pytest.mark.parametrize("encoding", ["utf-8", "no-such"])
def test_a_wrong_encoding_is_refused(run, encoding):
    assert f"cannot be read as {encoding}" in run(TABLE.encode("cp1252"), "--encoding", encoding)


def test_names_that_share_a_slug_each_get_their_own(run):
    rows = [("Avis!", "Люди"), ("Иван", "Люди"), ("Юлия", "Друзья"), ("Button 2", "Люди")]
    run("".join(f"{name},{club},4\n" for name, club in rows))
    slugs = {"Avis!": "avis-2", "Иван": "button", "Юлия": "button-2", "Button 2": "button-2-2"}
    assert imported("slug") == slugs
    assert imported("set__slug")["Юлия"] == "buttonset-2"


def test_an_update_changes_what_follows_from_the_recipe(run):
    run("Al,Club,@(6)")
    run("Al,Club,p(6)")
    assert (imported("waits_for"), imported("skill_names")) == ({"Al": ""}, {"Al": "|Poison|"})


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_rows_are_checked_before_any_transaction_begins(run, monkeypatch, flags):
    depths, tidy = set(), merge.tidy_recipe

    def spy(recipe):
        depths.add(len(connection.atomic_blocks))
        return tidy(recipe)

    monkeypatch.setattr(merge, "tidy_recipe", spy)
    with CaptureQueriesContext(connection) as queries:
        assert "200 added" in run("".join(f"Fan {n},Club,4\n" for n in range(200)), *flags)
    assert depths == {len(connection.atomic_blocks)}
    assert len(queries) < 20
    assert all(query["sql"].startswith("SELECT") for query in queries) == bool(flags)


@pytest.mark.parametrize(
    ("edits", "message"), [(1, "Soldiers has a button of that name"), (3, "kept changing")]
)
def test_an_edit_made_during_the_check_is_not_overwritten(run, monkeypatch, edits, message):
    names, save = ["Ned", "Other", "Another"][:edits], merge._Catalogue.save

    def edit_first(catalogue, *arguments):
        Button.objects.create(name=names.pop(), recipe="(1)", set=soldiers)
        save(catalogue, *arguments)

    soldiers = ButtonSet.objects.get(name="Soldiers")
    monkeypatch.setattr(merge._Catalogue, "save", edit_first)
    assert message in run(TABLE)
    assert set(imported().values()) == {"(1)"}


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("Łukasz", "cp1250"), ("太郎", "shift_jis")]
)
def test_a_garbled_name_is_refused_until_its_encoding_is_named(run, name, encoding):
    contents = f"{name},Our Club,(4) (6)\n".encode(encoding)
    assert "in Windows-1252 it would say" in run(contents)
    assert not imported()
    run(contents, "--encoding", encoding)
    assert list(imported()) == [name]


def test_one_windows_line_does_not_garble_a_utf_8_file(run):
    assert "'ZoÃ«'" in run(TABLE.encode() + "René,Our Club,4 6\n".encode("cp1252"))
    assert not imported()


def test_the_report_shows_how_accents_were_read(run):
    assert "Read as Windows-1252, which gives 'Zoë'." in run(TABLE.encode("cp1252"))


def test_a_die_straight_after_the_numbered_ones_is_not_dropped(run):
    said = run("Name,Set,Die 1,Die 2,Last\nNed,Our Club,4,6,20")
    assert "'20' in column 'Last' looks like more dice" in said
    assert not imported()
