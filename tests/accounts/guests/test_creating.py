from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.middleware import SessionMiddleware

from accounts.guests import guest_of, player_or_new_guest


def test_a_visitor_becomes_a_guest(db, rf):
    request = rf.post("/")
    SessionMiddleware(print).process_request(request)
    request.user = AnonymousUser()
    guest = player_or_new_guest(request)
    assert guest.is_guest
    request.user = AnonymousUser()
    del request.guest
    assert guest_of(request) == guest
