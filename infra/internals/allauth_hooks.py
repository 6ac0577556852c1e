"""Base classes that give public names to the private allauth methods that the site overrides."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest


class BaseAccountAdapter(DefaultAccountAdapter):
    def login_attempts_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Return the key under which wrong passwords for these credentials are counted."""
        raise NotImplementedError

    def clear_login_attempts(self, request: HttpRequest, **credentials: Any) -> None:
        """Clear the count of wrong passwords. allauth calls this after a password is reset."""
        super()._delete_login_attempts_cached_email(request, **credentials)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        return self.login_attempts_key(request, **credentials)

    def _delete_login_attempts_cached_email(self, request: HttpRequest, **credentials: Any) -> None:
        self.clear_login_attempts(request, **credentials)


class BaseMFAAdapter(DefaultMFAAdapter):
    """Labels passkeys and authenticator apps with `site_name` and the username."""

    site_name: str

    def _get_site_name(self) -> str:
        return self.site_name

    def _get_user_identifier(self, user: AbstractBaseUser) -> str:
        return user.get_username()


class BaseAuthenticationBackend(AuthenticationBackend):
    def check_credentials(self, request: HttpRequest | None, **credentials: Any) -> Any:
        """Return the user whom the credentials sign in, or None."""
        raise NotImplementedError

    def check_password(self, user: AbstractBaseUser | None, password: str) -> Any:
        """Return the user if the password is theirs and they may sign in, or else None.

        If no password was checked, allauth hashes one anyway, so that the time reveals nothing.
        """
        return self._check_password(user, password)

    def _authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        return self.check_credentials(request, **credentials)
