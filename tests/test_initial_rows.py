from django.core.management import call_command

from games.models import Button, ButtonSet
from tests.support.games import duel
from tests.support.initial_rows import read_tables, write_tables


def test_a_test_that_commits_leaves_nothing_behind(transactional_db, make_player):
    initial = read_tables()
    duel(make_player("Ann"), make_player("Bob"))
    Button.objects.filter(name="Avis").update(recipe="(4)")
    Button.objects.filter(name="Kith").delete()
    write_tables(initial)
    assert read_tables() == initial


def test_djangos_own_flush_brings_the_catalogue_back(transactional_db):
    names = set(Button.objects.values_list("name", flat=True))
    call_command("flush", interactive=False, verbosity=0)
    assert set(Button.objects.values_list("name", flat=True)) == names
    assert ButtonSet.objects.filter(name="Soldiers").exists()
