"""A drill step: many players sign up at once from one network, and none is rate limited."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Barrier

from tests.drill.background_load import WAIT_TIMEOUT
from tests.support.http_visitor import Visitor
from tests.support.players import PASSWORD

MEMBERS = 16


def sign_up_together(webs):
    together = Barrier(MEMBERS, timeout=WAIT_TIMEOUT)

    def arrive(number, web):
        name, member = f"Member{number}", Visitor(web)
        member.http.timeout = WAIT_TIMEOUT
        member.http.get("/accounts/signup/")
        try:
            together.wait()
            typed = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
            return member.send("/accounts/signup/", **typed).url.path
        finally:
            member.http.close()

    with ThreadPoolExecutor(MEMBERS) as pool:
        pages = list(pool.map(arrive, range(MEMBERS), cycle(webs)))
    assert pages == ["/"] * MEMBERS, f"Signing up led to {pages}."
