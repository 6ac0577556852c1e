"""The `create_player` command."""

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command

from accounts.mailable_address import game_mail_address
from accounts.models import Player
from tests.support.players import PASSWORD

pytestmark = pytest.mark.django_db


def create(*flags, name="Dot", email="Dot@example.com", password=PASSWORD):
    call_command("create_player", name, "--email", email, "--password", password, *flags)


@pytest.mark.parametrize(("flags", "admin_status"), [([], 302), (["--staff"], 200)])
def test_the_player_is_confirmed_and_can_sign_in(client, mail, flags, admin_status):
    create(*flags)
    client.post("/accounts/login/", {"login": "dot", "password": PASSWORD})
    assert game_mail_address(get_user(client)) == "dot@example.com"
    assert client.get("/admin/accounts/player/").status_code == admin_status
    assert mail.messages == []


def test_a_weak_password_is_allowed_with_a_warning(capsys):
    create(password="dice")
    assert "too short" in capsys.readouterr().err
    assert Player.objects.named("Dot").check_password("dice")


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"name": "ANN"}, "Another player has that name"),
        ({"name": "Big Al"}, "NAME: A name can hold only"),
        ({"name": "a" * 26}, "NAME: .* at most 25"),
        ({"email": "ANN@example.com"}, "Another player has that email"),
        ({"email": "dot"}, "--email: Enter a valid email"),
        ({"password": ""}, "--password: .* from 1 to 256"),
    ],
)
def test_a_bad_argument_is_named_and_makes_nobody(ann, typed, complaint):
    with pytest.raises(CommandError, match=complaint):
        create(**typed)
    assert Player.objects.count() == 1
