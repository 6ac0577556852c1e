"""ASGI middleware that limits a request's body."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[Any]]


def limit_body(application: Application, limit: int) -> Application:
    """Refuse an oversized request as it arrives. Django would first spool all of it to disk."""

    async def refuse(send: Send) -> None:
        headers = [(b"content-type", b"text/plain; charset=utf-8")]
        sentence = f"That request is too large: the limit is {limit // 1024} KB.\n"
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": sentence.encode()})

    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await refuse(send)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited


def cut_body(application: Application, limit: int) -> Application:
    """End the body once it is past the limit, for views that refuse it in words of their own."""

    async def cutting(scope: Message, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            while received > limit and message["type"] == "http.request":
                message = await receive()
            received += len(message.get("body", b""))
            return {**message, "more_body": False} if received > limit else message

        await application(scope, counted, send)

    return cutting
