"""Copying the shipped catalogue into the database, while keeping staff's edits."""

import pytest
from django.core.management import call_command
from django.db.migrations.state import ProjectState
from msgspec.structs import replace

from buttonmen import catalogue
from buttonmen.catalogue import CatalogueButton
from games.catalogue import sync_shipped
from games.models import Button, ButtonSet

NED, NORA = CatalogueButton("Ned", "(4) (6)"), CatalogueButton("Nora", "(8) (X)")


@pytest.fixture
def release(db, monkeypatch):
    """Start a version of the site that ships one more set, with these buttons."""

    def start(*buttons, name="Newcomers"):
        sets = (*catalogue.shipped_sets(), catalogue.ButtonSet("newcomers", name, buttons))
        monkeypatch.setattr(sync_shipped, "shipped_sets", lambda: sets)
        sync_shipped.sync_catalogue()
        return dict(
            Button.objects.filter(set__published_as="newcomers").values_list("name", "recipe")
        )

    return start


def test_a_new_database_has_the_published_buttons_and_the_generators(db):
    published = Button.objects.without_generators()
    assert (published.listed().count(), published.playable().count()) == (419, 416)
    (generators,) = [each for each in ButtonSet.objects.all() if each.holds_generators]
    assert generators.buttons.playable().count() == 10
    assert ButtonSet.objects.count() == 67


def test_migrating_again_keeps_staffs_edits_and_deletions(db):
    ButtonSet.objects.filter(name="Soldiers").update(name="Troops", enabled=False)
    Button.objects.filter(name="Hammer").update(recipe="(9)")
    Button.objects.filter(name="Avis").delete()
    Button.objects.filter(set__name="Vampyres").delete()
    ButtonSet.objects.filter(name="Vampyres").delete()
    before = list(Button.objects.values()), list(ButtonSet.objects.values())
    call_command("migrate", verbosity=0)
    assert (list(Button.objects.values()), list(ButtonSet.objects.values())) == before


def test_additions_and_fixes_to_a_known_set_arrive(release):
    release(NED)
    assert release(replace(NED, recipe="p(4)"), NORA) == {"Ned": "p(4)", "Nora": "(8) (X)"}
    assert Button.objects.get(name="Ned").skill_names == "|Poison|"


def test_a_fix_gives_way_to_staffs_edit_of_the_same_fact_only(release):
    release(NED)
    Button.objects.filter(name="Ned").update(recipe="(30)")
    assert release(replace(NED, recipe="(5)", tournament_legal=False)) == {"Ned": "(30)"}
    assert not Button.objects.get(name="Ned").tournament_legal


def test_a_fix_does_not_bring_back_what_was_deleted(release):
    release(NED)
    Button.objects.filter(name="Ned").delete()
    assert release(replace(NED, recipe="(5)")) == {}
    ButtonSet.objects.filter(name="Newcomers").delete()
    assert release(NED, NORA, name="Arrivals") == {}
    assert ButtonSet.objects.count() == 67


def test_staff_keep_a_name_that_is_published_later(release):
    theirs = ButtonSet.objects.create(name="NEWCOMERS")
    Button.objects.create(set=theirs, name="ned", recipe="(1)")
    assert release(NED) == {"Ned (published)": "(4) (6)"}
    assert list(theirs.buttons.values_list("name", "recipe")) == [("ned", "(1)")]
    assert ButtonSet.objects.get(published_as="newcomers").name == "Newcomers (published)"


def test_a_renamed_set_keeps_its_address(release):
    release(NED)
    release(NED, name="Arrivals")
    assert ButtonSet.objects.get(name="Arrivals").slug == "newcomers"


def test_a_button_stops_waiting_once_its_skill_is_played(release):
    Button.objects.filter(name="Avis").update(waits_for="the Poison skill")
    release()
    assert Button.objects.get(name="Avis").is_playable


def test_a_start_with_nothing_new_only_reads(db, django_assert_max_num_queries):
    with django_assert_max_num_queries(9) as run:
        sync_shipped.sync_catalogue()
    assert {query["sql"].split()[0] for query in run} == {"SAVEPOINT", "SELECT", "RELEASE"}


def test_syncing_waits_for_its_tables():
    assert not sync_shipped.tables_are_ready(ProjectState().apps)
