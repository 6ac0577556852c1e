from accounts.leaving.actions import suspend
from buttonmen import Resign
from games.table.actions import make_move
from notifications.models import Device
from notifications.pushing import push_due
from tests.support.games import duel
from tests.support.push import push_service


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
