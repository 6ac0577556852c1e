"""The whole site in one process, on PostgreSQL, Redis and SMTP. The drill runs the parts apart."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.docker_compose import signed_in, wait_for_link
from tests.support.http_visitor import receive_json

pytestmark = pytest.mark.services


def test_losing_redis_delays_mail_and_loses_nothing(serve, smtp, redis):
    site = serve(REDIS_URL=redis.url, EMAIL_URL=smtp.url, BUTTONMEN_MAIL_DELAY=0)
    assert "PostgreSQL" in site.output
    with signed_in(site, "bob").listen("/live/home/") as live:
        receive_json(live)
        redis.stop()
        ann = signed_in(site, "ann")
        game = ann.challenge("bob")
        with pytest.raises(InvalidStatus) as refused, ann.listen("/live/home/"):
            pass
        assert refused.value.response.status_code == 403
        assert "Exception in ASGI application" not in site.output

        redis.start()
        wait_for_link(smtp, site.url + game)
        live.send("?")
        assert "stamp" in receive_json(live)
    redis.stop()
    assert site.stop() == 0
