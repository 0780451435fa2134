"""A room as its players see it, whichever server it is on."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from typing import ClassVar

from bench.load.client import PATIENCE_SECONDS, Clients, Connection


class Table(ABC):
    # Finds the number that grows with each update.
    version_pattern: ClassVar[re.Pattern[str]] = re.compile(r'"version":(\d+)')

    def __init__(self, clients: Clients) -> None:
        self.clients = clients
        self.seats: list[Connection] = []
        self.version = 0
        self.newest_update = ""
        self._news = asyncio.Event()
        self._moved_from = 0
        self._behind: set[Connection] = set()
        self._caught_up = asyncio.Event()
        self._caught_up_at = 0.0

    @abstractmethod
    async def move(self) -> float:
        """Play one move, and return the seconds until every seat had its update."""

    def hear(self, seat: Connection, event: str) -> None:
        found = event.startswith('["update"') and self.version_pattern.search(event)
        if not found:
            return
        version = int(found[1])
        if version > self.version:
            self.version, self.newest_update = version, event
            self._news.set()
        if version > self._moved_from and seat in self._behind:
            self._behind.remove(seat)
            if not self._behind:
                self._caught_up_at = time.perf_counter()
                self._caught_up.set()

    async def next_update(self) -> None:
        self._news.clear()
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._news.wait()

    async def time_update(self, sending: Awaitable[object]) -> float:
        """Seconds from sending a command until the last seat has the update that it causes."""
        self._moved_from, self._behind = self.version, set(self.seats)
        self._caught_up.clear()
        began = time.perf_counter()
        await sending
        if self._behind:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._caught_up.wait()
        return self._caught_up_at - began
