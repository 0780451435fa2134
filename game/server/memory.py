"""Keeping the garbage collector's pauses short."""

import gc
import sys
import time

GROWTH_BEFORE_COLLECTING = 1.5
_WATCH_SECONDS = 5
_NEVER = 2**31 - 1


class Collector:
    """Runs a full collection only when memory has grown.

    Left to itself, Python takes the ebb and flow of a busy server for growth. It then stops every
    room, for over a second at 10,000 connections, to free nothing.
    """

    def __init__(self) -> None:
        gc.freeze()  # what has been loaded so far lives for ever
        gc.set_threshold(2000, 1, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def watch(self) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            self.collect_if_grown()

    def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > self._blocks * GROWTH_BEFORE_COLLECTING:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
