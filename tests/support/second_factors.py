"""Giving test players second factors, and generating an authenticator app's codes."""

import base64
import time

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from fido2 import webauthn
from fido2.cose import ES256
from fido2.utils import websafe_encode

KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def code_for(key=KEY, seconds_ahead=0):
    app = TOTP(base64.b32decode(key), 6, SHA1(), 30)
    return app.generate(time.time() + seconds_ahead).decode()


def give_app(player):
    """Add an authenticator app with `KEY`, and return the recovery codes."""
    from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
    from allauth.mfa.totp.internal.auth import TOTP as App

    App.activate(player, KEY)
    return RecoveryCodes.activate(player).get_unused_codes()


def give_passkey(player, name):
    """Add a passkey whose private key is lost, with recovery codes, and return its row."""
    from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
    from allauth.mfa.webauthn.internal.auth import WebAuthn

    key = ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
    made = webauthn.AttestedCredentialData.create(bytes(16), b"id", key)
    data = webauthn.AuthenticatorData.create(bytes(32), webauthn.AuthenticatorData.FLAG.AT, 0, made)
    response = {
        "clientDataJSON": webauthn.CollectedClientData.create("webauthn.create", b"", "").b64,
        "attestationObject": websafe_encode(webauthn.AttestationObject.create("none", data, {})),
    }
    RecoveryCodes.activate(player)
    credential = {"rawId": websafe_encode(b"id"), "response": response}
    return WebAuthn.add(player, name, credential).instance
