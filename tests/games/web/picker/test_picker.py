"""The button picker."""

import re
from html import unescape

from django.test import Client

from games.models import Button
from games.models.button_limits import ButtonLimits
from games.web.game_setup_fields import ButtonField, CollectionField
from tests.support.games import button, challenge, duel


def drawn(field, player, limits=ButtonLimits(), value=None):
    field.offer(player, limits)
    return field.widget.render("button", value)


def groups(select):
    found = re.findall(r'<optgroup label="(.*?)".*?>(.*?)</optgroup>', select)
    return {name: re.findall(r">([^<]*?) · ", unescape(options)) for name, options in found}


def star(client, name, answer="yes"):
    return client.post(f"{button(name).get_absolute_url()}star/", {"starred": answer})


def test_favourites_and_recent_buttons_come_first(ann, bob):
    ann.favourite_buttons.add(button("Iago"), button("Angel"))
    bob.favourite_buttons.add(button("Kublai"))
    duel(ann, bob, ("Avis", "Kublai")), duel(bob, ann, ("Kublai", "Hammer"))
    challenge(bob, ann, ("Kublai", "Niles"))  # chosen for her, and never played
    select = drawn(ButtonField(), ann, value=button("Iago").pk)
    assert list(groups(select).items())[:2] == [
        ("Favourites", ["Angel", "Iago"]),
        ("Recently played", ["Hammer", "Avis"]),
    ]
    assert select.count(" selected") == 1

    limited = groups(drawn(ButtonField(), ann, ButtonLimits.of(button("Iago").set)))
    assert list(limited) == ["Favourites", "Recently played", "Soldiers"]
    assert limited["Favourites"] == ["Iago"]


def test_a_collection_has_one_box_for_a_favourite_at_the_top(ann):
    iago = button("Iago")
    ann.favourite_buttons.add(iago)
    values = re.findall(r'value="(\w+)"', drawn(CollectionField(3), ann))
    assert values[:2] == ["random", str(iago.pk)]
    assert len(set(values)) == len(values) > 40


def test_a_name_stays_text(ann):
    Button.objects.create(name='"><i>', recipe="(4)", author=ann)
    for field in (ButtonField(), CollectionField(2)):
        assert "&quot;&gt;&lt;i&gt; · (4)" in drawn(field, ann)


def test_a_button_is_starred_and_unstarred_on_its_page(ann, signed_in):
    client, avis = signed_in(ann), button("Avis")
    pages = avis.get_absolute_url(), f"/games/new/preview/?button={avis.pk}"
    for answer, is_starred in [("yes", True), ("yes", True), ("no", False), ("no", False)]:
        assert star(client, "Avis", answer).url == avis.get_absolute_url()
        assert list(ann.favourite_buttons.all()) == [avis] * is_starred
        assert all(('aria-pressed="true"' in client.get(url).text) == is_starred for url in pages)


def test_starring_is_refused_to_visitors_for_hidden_buttons_and_for_nonsense(ann, bob, signed_in):
    Button.objects.create(name="Bob's own", recipe="(4)", author=bob)
    assert star(Client(), "Avis").url.startswith("/accounts/")
    assert star(signed_in(ann), "Bob's own").status_code == 404
    assert star(signed_in(ann), "Avis", "perhaps").status_code == 400
    assert not ann.favourite_buttons.exists()
