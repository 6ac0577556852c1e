"""The text of the security mails about second factors and providers."""

from accounts.security_notices import SecurityNotice

_ADDED = SecurityNotice(
    "A second factor was added to your Button Men account",
    "An authenticator app was added to your account.",
    "If it was not you, choose a new password now, and ask whoever runs the site to remove it.",
)
_REMOVED = SecurityNotice(
    "A second factor was removed from your Button Men account",
    "The authenticator app was removed from your account.",
)

NOTICES = {
    "totp_activated": _ADDED,
    "webauthn_added": _ADDED._replace(news="A passkey was added to your account."),
    "totp_deactivated": _REMOVED,
    "webauthn_removed": _REMOVED._replace(news="A passkey was removed from your account."),
    "second_factors_removed": _REMOVED._replace(
        news="The site's staff removed all your second factors and recovery codes.",
        advice="If you did not ask for this, choose a new password now, and tell them.",
    ),
    "recovery_codes_generated": SecurityNotice(
        "Your Button Men account has new recovery codes",
        "New recovery codes were made for your account. The old ones no longer work.",
    ),
    "provider_connected": SecurityNotice(
        "There is a new way to sign in to your Button Men account",
        "An account at {name} can now sign in as you.",
    ),
    "provider_disconnected": SecurityNotice(
        "A way to sign in to your Button Men account was removed",
        "Your account at {name} can no longer sign in as you.",
    ),
}
