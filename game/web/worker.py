"""Slow work, done beside the event loop so that no room waits for it."""

import logging
import threading
from collections.abc import Callable
from typing import ClassVar, TypeVar

from game.phrases import phrase
from game.refusals import RefusalError
from game.transport.engines import Engine

Value = TypeVar("Value")

MOST_JOBS_WAITING = 32  # each may hold a 2 MB upload

log = logging.getLogger(__name__)


class Worker:
    """Two real threads: one for jobs that someone waits for, and one for long ones.

    Each takes its jobs in turn, since with the GIL more threads would only slow the loop. A job
    must not touch a socket, the store or a lock. With no engine, it runs at once.
    """

    unfinished: ClassVar[int] = 0  # jobs that someone waits for, over every worker

    def __init__(self, engine: Engine | None) -> None:
        self._engine = engine
        self._waiting = 0
        self._awaited, self._background = threading.Lock(), threading.Lock()

    def run(self, job: Callable[[], Value]) -> Value:
        """Wait for a job's result. Other rooms play on meanwhile."""
        if not self._engine:
            return job()
        if self._waiting >= MOST_JOBS_WAITING:
            raise RefusalError(
                "unavailable", phrase("The server is busy reading lists. Try again shortly.")
            )
        self._waiting += 1
        Worker.unfinished += 1
        try:
            with self._awaited:
                return self._engine.offload(job)
        finally:
            self._waiting -= 1
            Worker.unfinished -= 1

    def start(self, job: Callable[[], object]) -> None:
        """Have a long job done, without waiting for it or holding up `run`."""
        if self._engine:
            self._engine.spawn(self._run_in_background, self._engine, job)
        else:
            job()

    def _run_in_background(self, engine: Engine, job: Callable[[], object]) -> None:
        try:
            with self._background:
                engine.offload(job)
        except Exception:
            log.exception("A background job failed")
