"""Keeping the garbage collector's pauses short."""

import gc
import sys
import time

GROWTH_BEFORE_COLLECTING = 2
_YOUNG_SECONDS = 0.05
_YOUNG_BETWEEN_CHECKS = 100
_NEVER = 2**31 - 1


class Collector:
    """Collects young objects by the clock, and old ones only when memory has grown.

    Python goes by objects made minus objects freed. On a busy server the two nearly cancel, so it
    waits until there is a fifth of a second's work; and its full collections, of over a second at
    10,000 connections, free nothing.
    """

    def __init__(self) -> None:
        gc.freeze()  # what has been loaded so far lives for ever
        gc.set_threshold(10_000, 1, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def watch(self) -> None:
        while True:
            for _ in range(_YOUNG_BETWEEN_CHECKS):
                time.sleep(_YOUNG_SECONDS)
                gc.collect(1)
            self.collect_if_grown()

    def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > self._blocks * GROWTH_BEFORE_COLLECTING:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
