"""A suspended player gets no notifications."""

from accounts.suspension_and_deletion import suspend
from buttonmen import Resign
from games.play.moves import make_move
from notifications.models import Device
from notifications.push_queue import push_due
from tests.support.fake_push_service import push_service
from tests.support.games import duel


def test_a_suspended_player_is_sent_nothing_and_their_opponent_is_told(post, settings, ann, bob):
    with push_service() as service:
        settings.BUTTONMEN_PUSH_SERVICES = [service.origin]
        phones = {player: service.subscribe() for player in (ann, bob)}
        for player, phone in phones.items():
            Device.objects.create(player=player, **phone.fields)
        make_move(duel(ann, bob).pk, ann, 0, 0, Resign())  # news that Bob has yet to be sent
        duel(ann, bob)

        suspend(bob)
        mails = post.after(days=1)
        push_due()

    assert [mail["To"] for mail in mails] == [ann.email]
    assert [bool(phone.messages) for phone in phones.values()] == [True, False]
