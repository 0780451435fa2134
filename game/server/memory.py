"""Keeping the garbage collector's pauses short."""

import gc
import sys
import time
from collections.abc import Callable, Sized

GROWTH_BEFORE_COLLECTING = 2
_BLOCKS_A_CONNECTION = 700  # generous, and with its share of a room
_YOUNG_SECONDS = 0.05
_YOUNG_BETWEEN_CHECKS = 100
_NEVER = 2**31 - 1


class Collector:
    """Collects young objects by the clock, and old ones only when memory has outgrown the load.

    Python goes by objects made minus objects freed. On a busy server the two nearly cancel, so it
    waits until there is a fifth of a second's work; and its full collections stop every room to
    free nothing. Neither a connection nor a room leaves a reference cycle behind, so here a full
    collection is only a safety net.
    """

    def __init__(self, connections: Sized, is_working: Callable[[], bool]) -> None:
        self._connections, self._is_working = connections, is_working
        gc.freeze()  # what has been loaded so far lives for ever
        gc.set_threshold(10_000, 1, _NEVER)
        gc.enable()
        self._blocks = self._blocks_at_start = sys.getallocatedblocks()

    def watch(self) -> None:
        while True:
            for _ in range(_YOUNG_BETWEEN_CHECKS):
                time.sleep(_YOUNG_SECONDS)
                gc.collect(1)
            self.collect_if_grown()

    def collect_if_grown(self) -> None:
        if self._is_working():  # a job may hold a whole class, and frees it when it ends
            return
        if self._unexplained_blocks() > self._blocks * GROWTH_BEFORE_COLLECTING:
            gc.collect()
            self._blocks = max(self._blocks_at_start, self._unexplained_blocks())

    def _unexplained_blocks(self) -> int:
        return sys.getallocatedblocks() - _BLOCKS_A_CONNECTION * len(self._connections)
