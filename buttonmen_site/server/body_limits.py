"""ASGI middleware that limits the size of a request's body."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.template.loader import render_to_string

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[Any]]


def reject_large_body(application: Application, limit: int, reason: str = "") -> Application:
    """Refuse an oversized request as it arrives. Django would first spool all of it to disk."""
    reason = reason or f"the limit is {limit // 1024} KB"

    async def refuse(scope: Message, send: Send) -> None:
        kind, text = b"text/plain", f"That request is too large: {reason}.\n"
        if b"text/html" in dict(scope["headers"]).get(b"accept", b""):
            kind, text = b"text/html", render_to_string("413.html", {"sentence": text})
        headers = [(b"content-type", kind + b"; charset=utf-8")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": text.encode()})

    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        received = 0

        async def counting_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await refuse(scope, send)
            return {"type": "http.disconnect"}

        await application(scope, counting_receive, send)

    return limited


def truncate_large_body(application: Application, limit: int) -> Application:
    """Cut the body off once it is past the limit, for views that send their own error."""

    async def truncated(scope: Message, receive: Receive, send: Send) -> None:
        received = 0

        async def counting_receive() -> Message:
            nonlocal received
            message = await receive()
            while received > limit and message["type"] == "http.request":
                message = await receive()
            received += len(message.get("body", b""))
            return {**message, "more_body": False} if received > limit else message

        await application(scope, counting_receive, send)

    return truncated
