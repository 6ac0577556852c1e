"""A stand-in on loopback for an OpenID Connect provider, Google and Discord."""

import base64
import hashlib
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, SECRET = "buttonmen", "the stand-in's secret"


class FakeProvider(ThreadingHTTPServer):
    """Signs in `person` without asking, unless `error` is set. `answers` replaces a path's JSON."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.error, self.answers, self.asked, self.audience = None, {}, {}, CLIENT_ID
        self.becomes("1", "dot@example.com")

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def becomes(self, number, email, verified=True):
        """Set the account that the provider signs in."""
        self.person = {"sub": number, "email": email, "email_verified": verified}
        self.person |= {"id": number, "verified": verified}  # as Discord names them

    def token(self, form):
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        proof = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        expected = [CLIENT_ID, SECRET, self.asked.pop("code", None), self.asked["redirect_uri"]]
        given = [form[key] for key in ("client_id", "client_secret", "code", "redirect_uri")]
        if given != expected or self.asked.get("code_challenge", proof) != proof:
            return None
        claims = {"iss": self.url, "aud": self.audience, "exp": time.time() + 60} | self.person
        return {"access_token": "access", "id_token": jwt.encode(claims, SECRET * 2)}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, (_, _, path, query, _) = self.server, urlsplit(self.path)
        if path == "/authorize":  # by way of another host, as real ones go
            self._redirect(f"http://localhost:{provider.server_port}/consent?{query}")
        elif path == "/consent":
            asked = provider.asked = dict(parse_qsl(query)) | {"code": secrets.token_hex()}
            answer = {"error": provider.error} if provider.error else {"code": asked["code"]}
            self._redirect(f"{asked['redirect_uri']}?{urlencode(answer)}&state={asked['state']}")
        elif path == "/userinfo":
            self._json(self.headers["Authorization"] == "Bearer access" and provider.person)
        else:
            paths = {"authorization_endpoint": "/authorize", "token_endpoint": "/token"}
            paths |= {"userinfo_endpoint": "/userinfo", "jwks_uri": "/keys", "issuer": ""}
            self._json({key: provider.url + each for key, each in paths.items()})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self._json(self.server.token(dict(parse_qsl(body))))

    def _redirect(self, address):
        self.send_response(302)
        self.send_header("Location", address)
        self.end_headers()

    def _json(self, answer):
        answer = self.server.answers.get(self.path, answer)
        self.send_response(200 if answer else 400)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer or {"error": "invalid_grant"}).encode())

    def log_message(self, *_):
        pass
