"""A real SMTP server that keeps what it is sent."""

import email
import email.policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.waiting import free_port, wait_until


class SmtpServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.raw = []  # each message as it came
        self.connections = 0
        self.refusals = {}  # an address, and the reply that it gets as sender or recipient
        self.after_taking = lambda message: None  # may return a reply other than "250 OK"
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
        """Return the first message that satisfies `predicate`, waiting for it if need be."""
        return wait_until(
            lambda: next(filter(predicate, self.messages), None),
            timeout=timeout,
            otherwise=lambda: f"No such mail in {[(m['To'], m['Subject']) for m in self.messages]}",
        )

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = hostname
        self.connections += 1
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.mail_from = address
        return self.refusals.get(address, "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.raw.append(envelope.content)
        content = envelope.content.replace(b"\r\n", b"\n")
        self.messages.append(email.message_from_bytes(content, policy=email.policy.default))
        return self.after_taking(self.messages[-1]) or "250 OK"


@pytest.fixture
def smtp():
    server = SmtpServer()
    server.start()
    yield server
    server.stop()
