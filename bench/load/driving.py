"""Ways to put rooms under load, and the plan that says for how long."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import TypeVar

from bench.load.client import FAILURES, Clients
from bench.load.rooms import FriendsRoom
from bench.load.table import Table
from bench.processes import CHECKOUT, Server, wordroom

AnyTable = TypeVar("AnyTable", bound=Table)

_ROOMS_FILLING_AT_ONCE = 20
# Scripts that move as fast as they can would be taken for a flood.
UNLIMITED = ("--rate-limit", "0")


@dataclass(frozen=True)
class Plan:
    seconds: float  # of one closed-loop run
    runs: int
    school_rooms: int
    school_seconds: float
    students: int
    class_turn_seconds: float
    against: Path | None  # another checkout
    server_flags: Sequence[str]
    misspellings: Path | None = None


class Stage:
    """Servers and their clients. The clients leave first, so that leaving is not a failure."""

    def __init__(self, clients: Clients, plan: Plan) -> None:
        self._clients, self._plan = clients, plan
        self._servers = AsyncExitStack()

    async def __aenter__(self) -> "Stage":
        return self

    async def __aexit__(self, *error: object) -> None:
        async with self._servers:
            await self._clients.hang_up()

    def start(self, server: AbstractContextManager[Server]) -> Server:
        return self._servers.enter_context(server)

    def wordroom(self, *flags: str, checkout: Path = CHECKOUT) -> Server:
        return self.start(wordroom(*flags, *self._plan.server_flags, checkout=checkout))


@dataclass(frozen=True)
class Run:
    latencies: list[float]
    seconds: float
    cpu_seconds: float


@dataclass
class Load:
    """Rooms, and the processes whose CPU time they cost."""

    servers: Sequence[Server]
    tables: Sequence[Table]
    runs: list[Run] = field(default_factory=list)

    @property
    def cpu_microseconds_a_move(self) -> float:
        return median(run.cpu_seconds * 1e6 / (len(run.latencies) or math.nan) for run in self.runs)

    @property
    def moves_a_second(self) -> float:
        return median(len(run.latencies) / run.seconds for run in self.runs)

    @property
    def latencies(self) -> list[float]:
        return [latency for run in self.runs for latency in run.latencies]

    async def run(self, seconds: float, *, pause: float = 0) -> Run:
        cpu_before, began = self._cpu_seconds(), time.perf_counter()
        latencies = await self._play(seconds, pause)
        return Run(latencies, time.perf_counter() - began, self._cpu_seconds() - cpu_before)

    async def _play(self, seconds: float, pause: float) -> list[float]:
        """A closed loop: each room moves again once all of its seats have the last update."""
        end = time.perf_counter() + seconds
        playing = (_play_until(table, end, pause) for table in self.tables)
        return [latency for room in await asyncio.gather(*playing) for latency in room]

    def _cpu_seconds(self) -> float:
        return sum(server.cpu_seconds() for server in self.servers)


async def interleave(loads: Sequence[Load], plan: Plan) -> None:
    """Run each load in turn, so that a slow spell of the machine falls on all alike."""
    for load in loads:
        await load.run(plan.seconds)  # not counted: Node compiles its hot code meanwhile
    for _ in range(plan.runs):
        for load in loads:
            load.runs.append(await load.run(plan.seconds))


async def fill_rooms(count: int, fill: Callable[[int], Awaitable[AnyTable]]) -> list[AnyTable]:
    door = asyncio.Semaphore(_ROOMS_FILLING_AT_ONCE)

    async def fill_one(number: int) -> AnyTable:
        async with door:
            return await fill(number)

    async with asyncio.TaskGroup() as group:
        filling = [group.create_task(fill_one(number)) for number in range(count)]
    return [task.result() for task in filling]


async def hangman_load(clients: Clients, server: Server, rooms: int, size: int) -> Load:
    tables = await fill_rooms(rooms, lambda _: FriendsRoom(clients).fill([server.url], size))
    return Load([server], tables)


async def try_move(table: Table) -> float | None:
    try:
        return await table.move()
    except FAILURES as error:
        table.clients.note(error)
        return None


async def play_steadily(
    tables: Sequence[Table], seconds: float, every: float
) -> list[tuple[float, float]]:
    """An open loop: moves keep to a timetable. Gives when each was due, and how long it took."""
    began, moves = time.perf_counter(), []

    async def play(table: Table, due: float) -> None:
        while due < seconds:
            await asyncio.sleep(began + due - time.perf_counter())
            if (latency := await try_move(table)) is None:
                return
            moves.append((due, latency))
            due += every

    gap = every / max(1, len(tables))
    await asyncio.gather(*(play(table, number * gap) for number, table in enumerate(tables)))
    return moves


async def _play_until(table: Table, end: float, pause: float) -> list[float]:
    latencies = []
    while time.perf_counter() < end and (latency := await try_move(table)) is not None:
        latencies.append(latency)
        if pause:
            await asyncio.sleep(pause)
    return latencies
