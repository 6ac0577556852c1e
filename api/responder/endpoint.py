"""The protocol's one endpoint, which checks each request and dispatches it to its call.

Every reply has `data`, `message` and `status`. The HTTP status is 200 except in an outage.
"""

import logging

import msgspec
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from accounts import last_active
from accounts.middleware import View
from api import call_limit, json_body
from api.responder import arguments, logins, unsupported_calls
from api.responder.call_table import CALLS, Call
from api.responder.caller_and_reply import Caller, Json, Reply
from games.errors import Refused
from infra.database_outages import DISK_FULL, RETRY_AFTER, disk_was_full, is_outage, note_outage

logger = logging.getLogger(__name__)

PATHS = ("api/responder", "api/responder.php")


class AutomationArguments(arguments.Arguments, frozen=True):
    automated_api_call: bool = False


def responder_middleware(get_response: View) -> View:
    """Answer protocol requests before the pages' middleware runs.

    That middleware, from sessions to time zones, would be a tenth of a call's cost.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        return responder(request) if request.path[1:] in PATHS else get_response(request)

    return middleware


def responder(request: HttpRequest) -> HttpResponse:
    """Run the call that the request names, and return its result or refusal as JSON."""
    request.user = AnonymousUser()  # with no CSRF token, the site's session must not count
    response = HttpResponse(content_type="application/json", headers={"Cache-Control": "no-store"})
    try:
        data, message = _dispatch(request, response)
    except (Refused, json_body.MalformedBody) as refusal:
        data, message = None, str(refusal)
        if disk_was_full.is_set():  # the throttles, unable to count, refuse every login
            response.status_code, response["Retry-After"], message = 503, RETRY_AFTER, DISK_FULL
    except call_limit.TooManyCalls as refusal:
        data, message = None, str(refusal)
        response["Retry-After"] = refusal.wait
    except Exception as error:
        data, message = None, _report_error(error, response)
    status = "ok" if data else "failed"
    response.content = msgspec.json.encode({"data": data, "message": message, "status": status})
    return response


def _report_error(error: Exception, response: HttpResponse) -> str:
    """Record an outage or log an unexpected error, and return the message for the client."""
    if is_outage(error):
        response.status_code, response["Retry-After"] = 503, RETRY_AFTER
        return note_outage(error)
    logger.error("A call to the responder failed", exc_info=error)
    return "Internal error. The fault is ours, and it has been logged."


def _dispatch(request: HttpRequest, response: HttpResponse) -> Reply:
    """Check the request, its login and its rate limit, and run the call that it names."""
    _check_method_and_origin(request)
    given = json_body.read_object(request)
    name, call = _pop_call(given)
    login = logins.from_cookie(request)
    if login:
        call_limit.spend(login.player)
    elif not call.allows_anonymous:
        raise Refused(f"Log in before calling {name}.")

    automation = {key: given.pop(key) for key in ["automatedApiCall"] if key in given}
    is_automated = arguments.parse(automation, AutomationArguments).automated_api_call
    args = arguments.parse(given, call.arguments)
    if is_automated and not call.may_be_automated:
        raise Refused(f"{name} cannot be an automated call.")
    if login and not is_automated:
        last_active.record_activity(login.player)
    return call.handler(Caller(request, response, login), args)


def _check_method_and_origin(request: HttpRequest) -> None:
    """Refuse anything but a POST, and a POST from another site's page.

    A browser sends an Origin header with every POST. Other programs send none.
    """
    if request.method != "POST":
        raise Refused("Send a POST whose body is a JSON object.")
    origin = request.META.get("HTTP_ORIGIN")
    if origin is None:
        return
    if origin not in (settings.SITE_URL, f"{request.scheme}://{request.get_host()}"):
        raise Refused("Calls from another site's pages are refused.")


def _pop_call(given: Json) -> tuple[str, Call]:
    """Remove `type` from the arguments, and return it with the call that it names."""
    name = given.pop("type", None)
    if not isinstance(name, str):
        raise Refused("The body must name its call, as a string under `type`.")
    if name not in CALLS:
        raise Refused(
            f"There is no call {name[:40]!r} here. {unsupported_calls.alternative_to(name)}".strip()
        )
    return name, CALLS[name]
