"""Settings for signing in through Google, Discord or OpenID Connect. Each is off by default."""

from typing import Any

from buttonmen_site.settings import environment

_MAX_NAME_LENGTH = 40
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def _all_or_none(*names: str) -> list[str]:
    """Return the variables' values, and exit if only some of them are set."""
    given = [name for name in names if environment.text(name)]
    if given and (missing := [name for name in names if name not in given]):
        environment.refuse(missing[0], f"must be set, since {given[0]} is")
    return [environment.text(name) for name in given]


def _app(name: str, client_id_variable: str, secret_variable: str) -> dict[str, Any] | None:
    """Return allauth's settings for one provider, or None if its variables are unset."""
    if not (values := _all_or_none(client_id_variable, secret_variable)):
        return None
    return {"name": name, "client_id": values[0], "secret": values[1]}


def _openid_connect() -> dict[str, Any] | None:
    """Return the OpenID Connect provider's settings, or None. Exit if they are malformed."""
    example = "https://id.example.org/realms/club"
    url = environment.url("BUTTONMEN_OIDC_URL", ["http", "https"], like=example)
    if url and url.scheme == "http" and url.hostname not in _LOOPBACK:
        # Only TLS shows that an answer is the provider's.
        environment.refuse("BUTTONMEN_OIDC_URL", "must start with https://")
    name = environment.text("BUTTONMEN_OIDC_NAME") or "OpenID Connect"
    if len(name) > _MAX_NAME_LENGTH:
        environment.refuse(
            "BUTTONMEN_OIDC_NAME", f"must have at most {_MAX_NAME_LENGTH} characters"
        )
    _all_or_none("BUTTONMEN_OIDC_URL", "BUTTONMEN_OIDC_CLIENT_ID")
    app = _app(name, "BUTTONMEN_OIDC_CLIENT_ID", "BUTTONMEN_OIDC_SECRET")
    if not (url and app):
        return None
    issuer = url.geturl().rstrip("/").removesuffix("/.well-known/openid-configuration")
    options = {"server_url": issuer, "oauth_pkce_enabled": True}
    return app | {"provider_id": "oidc", "settings": options}


def _providers() -> dict[str, dict[str, Any]]:
    """Return `SOCIALACCOUNT_PROVIDERS` for the providers that are configured."""
    apps = {
        "openid_connect": _openid_connect(),
        "google": _app("Google", "BUTTONMEN_GOOGLE_CLIENT_ID", "BUTTONMEN_GOOGLE_SECRET"),
        "discord": _app("Discord", "BUTTONMEN_DISCORD_CLIENT_ID", "BUTTONMEN_DISCORD_SECRET"),
    }
    return {kind: {"APP": app} for kind, app in apps.items() if app}


# The demo must not reach anything that belongs to a real site.
SOCIALACCOUNT_PROVIDERS = {} if environment.is_demo() else _providers()
