"""Slow work, done beside the event loop so that no room waits for it."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.refusals import RefusalError

Result = TypeVar("Result")
Offload = Callable[[Callable[[], Any]], Any]

MOST_JOBS_WAITING = 32  # each may hold a 2 MB upload


class Worker:
    def __init__(self, offload: Offload) -> None:
        self._offload = offload
        self._waiting = 0

    def run(self, job: Callable[[], Result]) -> Result:
        if self._waiting >= MOST_JOBS_WAITING:
            raise RefusalError(
                "unavailable", "The server is busy reading lists. Try again shortly."
            )
        self._waiting += 1
        try:
            result: Result = self._offload(job)
        finally:
            self._waiting -= 1
        return result
