"""Two ways for a task to wait, which neither engine offers."""

import time
from collections import deque
from functools import partial

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

from game.transport.engines import Engine
from game.transport.handover import Callback

_FEWEST_A_ROUND, _MOST_A_ROUND = 8, 64
_ONE_FOR_EVERY_SECONDS = 0.01


def allowance(round_seconds: float, fewest: int = _FEWEST_A_ROUND) -> int:
    """How many of a crowd to serve in a round of the loop.

    A few keep the round short. If it is long anyway, more may pass, or they would never get in.
    """
    return min(max(int(round_seconds / _ONE_FOR_EVERY_SECONDS), fewest), _MOST_A_ROUND)


class Turnstile:
    """Lets a crowd of tasks through a few at a time, with a round of the loop in between.

    The loop runs all that is ready before it looks again. When 2,000 connections arrive or drop
    together, a move would wait for every one of them.
    """

    def __init__(self, engine: Engine, fewest_a_round: int = _FEWEST_A_ROUND) -> None:
        self._engine, self._fewest = engine, fewest_a_round
        self._queue: deque[greenlet] = deque()

    def wait(self) -> None:
        if not self._queue:
            self._await_next_round()
        self._queue.append(getcurrent())
        self._engine.suspend()

    def _await_next_round(self) -> None:
        self._engine.call_later(0, partial(self._let_some_through, time.thread_time()))

    def _let_some_through(self, round_began: float) -> None:
        most = allowance(time.thread_time() - round_began, self._fewest)
        for _ in range(min(most, len(self._queue))):
            self._engine.call_later(0, self._queue.popleft().switch)
        if self._queue:
            self._await_next_round()


class ReadWaiter:
    """Waits for a socket to have something to read, and goes on watching it between waits.

    An engine's own `recv` tries to read, registers, sets a timer, waits, unregisters and reads:
    four system calls for each message, where one will do.
    """

    def __init__(self, engine: Engine, descriptor: int) -> None:
        self._engine, self._descriptor = engine, descriptor
        self._task: greenlet | None = None
        self._stop_watching: Callback | None = None

    def wait(self) -> None:
        if not self._stop_watching:
            self._stop_watching = self._engine.watch(self._descriptor, self._wake)
        self._task = getcurrent()
        self._engine.suspend()

    def interrupt(self) -> None:
        """End the wait, though there may be nothing to read."""
        self._engine.call_later(0, self._wake)

    def stop(self) -> None:
        if self._stop_watching:
            self._stop_watching()
            self._stop_watching = None

    def _wake(self) -> None:
        task, self._task = self._task, None
        if task is None:
            self.stop()  # its task is busy elsewhere, and the loop would spin until it returns
        else:
            task.switch()
