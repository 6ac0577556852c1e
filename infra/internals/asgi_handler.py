"""Django under ASGI, with one hop to a thread for each request.

Every view here is synchronous. Django's own handler would start a thread for each request, cross
to it three times, and leave it no chance to keep its connection to the database.
"""

from asyncio import CancelledError
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from infra.request_threads import RequestThreadPool

Headers = list[tuple[bytes, bytes]]

MAX_BODY_BYTES_IN_MEMORY = (
    64 * 1024
)  # bytes; a larger body waits on disk, since its sender may stall

_SHUTDOWN_RESPONSE: tuple[int, Headers, bytes] = (
    503,
    [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"5")],
    b"The site is stopping. Try again in a moment.\n",
)


class ThreadedASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = RequestThreadPool()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with SpooledTemporaryFile(MAX_BODY_BYTES_IN_MEMORY) as body:
                if not await _receive_into(body, receive):
                    return
                answer = await self._threads.run(lambda: self._answer(scope, body))
        except CancelledError:  # by Uvicorn, which is stopping, and would answer 500
            answer = _SHUTDOWN_RESPONSE
        status, headers, content = answer
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _answer(self, scope: Any, body: IO[bytes]) -> tuple[int, Headers, bytes]:
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        try:
            return response.status_code, _headers_of(response), response.getvalue()
        finally:
            response.close()  # this sends `request_finished`


async def _receive_into(body: IO[bytes], receive: Any) -> bool:
    """Return True if the whole body came."""
    while (message := await receive())["type"] == "http.request":
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            body.seek(0)
            return True
        del message  # or it would stay in memory for as long as the next one takes
    return False


def _headers_of(response: HttpResponseBase) -> Headers:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    return [(name.encode(), text.encode("latin1")) for name, text in (*response.items(), *cookies)]
