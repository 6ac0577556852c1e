from django.core.management import call_command

from games.models import Button, ButtonSet
from tests.support.games import text


def test_a_new_database_has_the_first_four_sets(db):
    sizes = {each.name: each.buttons.count() for each in ButtonSet.objects.all()}
    assert sizes == {"Soldiers": 13, "The Core": 15, "West Side": 15, "The Delta": 15}


def test_migrating_again_keeps_staffs_edits(db):
    ButtonSet.objects.filter(name="Soldiers").update(name="Troops")
    Button.objects.filter(name="Avis").delete()
    before = list(Button.objects.values())
    call_command("migrate", verbosity=0)
    assert list(Button.objects.values()) == before


def test_the_admin_refuses_a_bad_recipe(make_player, signed_in):
    fields = {"set": ButtonSet.objects.first().pk, "name": "Oops", "recipe": "(4) (Q)"}
    reply = signed_in(make_player("Boss", staff=True)).post("/admin/games/button/add/", fields)
    assert "Die 2, (Q)" in text(reply)


def test_every_button_can_be_drawn(db, client):
    for button in Button.objects.all():
        page = text(client.get("/games/new/preview/", {"button": button.pk}))
        assert page.count('class="stud"') == page.count('role="img"') == len(button.recipe.split())
