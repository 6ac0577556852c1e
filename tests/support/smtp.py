"""A real SMTP server that keeps what it is sent."""

import email
import email.policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.waiting import free_port, wait_until


class Smtp:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self._controller = None

    def start(self):
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost"
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def wait_for(self, predicate=lambda message: True, timeout=30):
        """The first message that satisfies `predicate`, whether it has come or is yet to."""
        return wait_until(
            lambda: next(filter(predicate, self.messages), None),
            timeout=timeout,
            otherwise=lambda: f"No such mail in {[(m['To'], m['Subject']) for m in self.messages]}",
        )

    async def handle_DATA(self, server, session, envelope):
        content = envelope.content.replace(b"\r\n", b"\n")
        self.messages.append(email.message_from_bytes(content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def smtp():
    server = Smtp()
    server.start()
    yield server
    server.stop()
