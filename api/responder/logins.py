"""The login and logout calls, and the protocol's own login cookie.

The site's session cookie is not accepted here, and this cookie is not accepted on the pages.
"""

import hashlib
import secrets
from datetime import timedelta
from typing import Annotated

from allauth.core import context, ratelimit
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from msgspec import Meta

from accounts.forms import SignInForm
from accounts.models import MAX_EMAIL_LENGTH, MAX_PASSWORD_LENGTH, Player
from accounts.sign_in.second_factors import has_second_factor
from api.responder.arguments import Arguments
from api.responder.caller_and_reply import Caller, Reply
from api.responder.models import Login
from api.v1.models import Token
from api.v1.tokens.actions import PREFIX, authenticate_token
from games.errors import Refused
from infra.prepared import Param, PreparedQuery

COOKIE = "responder_login"
COOKIE_PATH = "/api/"  # both of the endpoint's addresses are under it
LIFETIME = timedelta(days=365)
MAX_LOGINS = 20  # of one account; the newest are kept

_LOGIN_BY_DIGEST = PreparedQuery(
    lambda: Login.objects.select_related("player").filter(digest=Param("digest"))
)


class LoginArguments(Arguments, frozen=True):
    username: Annotated[str, Meta(max_length=MAX_EMAIL_LENGTH)]
    password: Annotated[str, Meta(max_length=MAX_PASSWORD_LENGTH)]
    do_stay_logged_in: bool = False


def from_cookie(request: HttpRequest) -> Login | None:
    """Return the login that the request's cookie names, or None if it is no longer valid."""
    if not (key := request.COOKIES.get(COOKIE)):
        return None
    if not (login := _LOGIN_BY_DIGEST.first(digest=_digest(key))):
        return None
    is_current = login.player.is_active and timezone.now() - login.made_at < LIFETIME
    same_password = constant_time_compare(login.password_mark, login.player.get_session_auth_hash())
    return login if is_current and same_password else None


def log_in(caller: Caller, args: LoginArguments) -> Reply:
    """Handle login: check a password or an API token, and set the login cookie."""
    with context.request_context(caller.request):  # as allauth's middleware does for a page
        if not ratelimit.consume(caller.request, action="login"):
            raise Refused("Too many logins from this address. Try again in a minute.")
        token = _token_as_password(args)
        player = token.player if token else _authenticate(caller.request, args)
    if player is None:
        return Reply()
    if caller.login:
        caller.login.delete()
    caller.response.set_cookie(
        COOKIE,
        start_login(player, token),
        max_age=LIFETIME if args.do_stay_logged_in else None,
        path=COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return Reply({"userName": args.username})


def log_out(caller: Caller, args: Arguments) -> Reply:
    """Handle logout: delete the login and its cookie."""
    assert caller.login
    caller.login.delete()
    caller.response.delete_cookie(COOKIE, COOKIE_PATH, samesite="Strict")
    return Reply({"userName": False})


@transaction.atomic
def start_login(player: Player, token: Token | None = None) -> str:
    """Create a login and return its cookie's value. Only a hash of the value is stored."""
    key = secrets.token_urlsafe(32)
    mark = player.get_session_auth_hash()
    Login.objects.create(player=player, digest=_digest(key), password_mark=mark, token=token)
    own = Login.objects.filter(player=player).order_by("-pk").values_list("pk", flat=True)
    Login.objects.filter(pk__in=list(own[MAX_LOGINS:])).delete()
    return key


def _token_as_password(args: LoginArguments) -> Token | None:
    """Return the player's own API token, if that is what came in place of a password."""
    token = (
        authenticate_token(f"Bearer {args.password}") if args.password.startswith(PREFIX) else None
    )
    if not token or token.player != Player.objects.signing_in_as(args.username.strip()):
        return None
    if token.scope != Token.Scope.PLAY:
        raise Refused("That token can only read. Log in with one that can play.")
    return token


def _authenticate(request: HttpRequest, args: LoginArguments) -> Player | None:
    """Return the player whose password this is, or None.

    This uses the site's sign-in form, so that wrong passwords count towards the same limit.
    """
    form = SignInForm({"login": args.username, "password": args.password}, request=request)
    if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
        raise Refused(form.non_field_errors()[0])
    player: Player | None = form.user if form.is_valid() else None
    if player and not player.is_active:
        raise Refused("This account is suspended.")
    if player and has_second_factor(player):
        raise Refused(
            "This account has a second factor, so its password does not log in here. Make a token "
            f"that can play at {settings.SITE_URL}/accounts/tokens/ and give that as the password."
        )
    return player


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
