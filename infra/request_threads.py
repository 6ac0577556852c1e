"""The threads that answer requests.

Python runs one thread at a time, so more of them only interrupt each other, and each wants its
own connection to the database. Two are enough for one to work while the other waits for a reply.
The rest are for when those two are held up, by a lock, a password or a mail server.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread, current_thread
from typing import Any, TypeVar

CORE_THREADS = 2
MAX_OVERFLOW_THREADS = 30  # each is started only when it is needed
OVERFLOW_DELAY = 0.05  # seconds after which a request waits no longer for the usual ones

_USUAL_NAME = "Request"

T = TypeVar("T")


def is_usual() -> bool:
    return current_thread().name == _USUAL_NAME


class RequestThreadPool:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self._spare = ThreadPoolExecutor(MAX_OVERFLOW_THREADS, "Spare")
        for _ in range(CORE_THREADS):
            Thread(target=self._keep_working, name=_USUAL_NAME, daemon=True).start()

    async def run(self, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        result: asyncio.Future[T] = loop.create_future()
        self._waiting.put((work, result))
        impatience = loop.call_later(OVERFLOW_DELAY, self._spare.submit, self._help_out)
        try:
            return await result
        finally:
            impatience.cancel()

    def _keep_working(self) -> None:
        while True:
            _run_job(*self._waiting.get())

    def _help_out(self) -> None:
        with suppress(Empty):
            _run_job(*self._waiting.get_nowait())


def _run_job(work: Callable[[], T], result: asyncio.Future[T]) -> None:
    try:
        _settle_future(result, result.set_result, work())
    except BaseException as error:
        _settle_future(result, result.set_exception, error)


def _settle_future(result: asyncio.Future[Any], settle: Callable[[T], None], outcome: T) -> None:
    def unless_given_up() -> None:
        if not result.cancelled():
            settle(outcome)

    with suppress(RuntimeError):  # the loop has closed
        result.get_loop().call_soon_threadsafe(unless_given_up)
