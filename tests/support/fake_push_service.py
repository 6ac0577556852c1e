"""A fake Web Push service on loopback, whose subscriptions decrypt what they are sent."""

import json
import os
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode


class Subscription:
    def __init__(self, endpoint):
        self.endpoint = endpoint
        self.status, self.reply_headers = 201, {}
        self.reply = ""
        self.requests = []  # each as (headers, body)
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    @property
    def fields(self):
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {
            "endpoint": self.endpoint,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self._secret),
        }

    @property
    def messages(self):
        return [
            json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._secret))
            for _, body in self.requests
        ]


class PushService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.subscriptions = {}

    def subscribe(self):
        path = f"/push/{len(self.subscriptions):020}"
        self.subscriptions[path] = Subscription(self.origin + path)
        return self.subscriptions[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        subscription = self.server.subscriptions[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        subscription.requests.append((self.headers, body))
        if subscription.status is None:
            return  # hangs up without a word
        self.send_response(subscription.status)
        for name, value in subscription.reply_headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(subscription.reply.encode())

    def log_message(self, *_):
        pass


@contextmanager
def push_service():
    with PushService() as service:
        Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()
