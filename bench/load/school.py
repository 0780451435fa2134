"""A whole school on one process, and a part of it losing its network."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bench.faults.clients import WebSocket
from bench.load.client import Clients
from bench.load.driving import UNLIMITED, Plan, Stage, fill_rooms, play_steadily, try_move
from bench.load.figures import Figure, percentile_ms
from bench.load.rooms import FriendsRoom
from bench.processes import CHECKOUT

ROOM_SIZE = 4
MOVE_SECONDS = 10
ONE_ROOM_DROPS_IN = 5
LONGEST_STOP_MS = 250
_PROBE_SECONDS = 0.025


async def school(clients: Clients, plan: Plan, *, syncing: bool = False) -> AsyncIterator[Figure]:
    """Rooms of 4 with a move every 10 s; then a fifth of the rooms drop and return at once."""
    ours, *others = [
        [figure async for figure in _school(clients, plan, checkout, syncing=syncing)]
        for checkout in filter(None, [CHECKOUT, plan.against])
    ]
    for place, figure in enumerate(ours):
        yield figure
        for theirs in others:
            yield Figure("  the other checkout", theirs[place].value, figure.unit)


async def _school(
    clients: Clients, plan: Plan, checkout: Path, *, syncing: bool
) -> AsyncIterator[Figure]:
    async with Stage(clients, plan) as stage:
        server = stage.wordroom(*UNLIMITED, checkout=checkout)
        idle_bytes, began = server.rss_bytes(), time.perf_counter()
        rooms = await fill_rooms(
            plan.school_rooms,
            lambda _: FriendsRoom(clients, syncing=syncing).fill([server.url], ROOM_SIZE),
        )
        seated = len(clients.connections)
        yield Figure(f"Seating {seated:,} in {len(rooms):,} matches", _since(began), "s")

        cpu_before, own_cpu_before = server.cpu_seconds(), time.process_time()
        began = time.perf_counter()
        async with _probing(server.port) as waits:
            moves = await play_steadily(rooms, plan.school_seconds, MOVE_SECONDS)
        latencies = [latency for _, latency in moves]
        to_percent = 100 / _since(began)
        yield Figure("Moves", len(latencies))
        yield Figure("Move to update on every seat, p50", percentile_ms(latencies, 50), "ms")
        yield Figure("Move to update on every seat, p99", percentile_ms(latencies, 99), "ms", 100)
        yield Figure("Move to update on every seat, worst", percentile_ms(latencies, 100), "ms")
        yield Figure("The longest stop", percentile_ms(waits, 100), "ms", LONGEST_STOP_MS)
        yield Figure(
            "Server CPU, of one core", (server.cpu_seconds() - cpu_before) * to_percent, "%"
        )
        yield Figure("Clients' CPU", (time.process_time() - own_cpu_before) * to_percent, "%")
        grown = server.rss_bytes() - idle_bytes
        yield Figure(
            "Memory for each connection, its room included", grown / seated / 1e3, "KB", 90
        )

        cut = max(1, len(rooms) // ONE_ROOM_DROPS_IN)
        async with _probing(server.port) as waits, asyncio.TaskGroup() as group:
            others = group.create_task(play_steadily(rooms[cut:], MOVE_SECONDS, MOVE_SECONDS))
            outage = group.create_task(_drop_and_return(rooms[:cut], server.url))
        yield Figure(f"{cut * ROOM_SIZE:,} drop and return: all seated", outage.result(), "s", 10)
        meanwhile = [latency for due, latency in others.result() if due <= outage.result()]
        p99 = percentile_ms(meanwhile, 99)
        yield Figure(f"The other rooms' {len(meanwhile):,} moves meanwhile, p99", p99, "ms", 500)
        yield Figure("The longest stop meanwhile", percentile_ms(waits, 100), "ms", LONGEST_STOP_MS)
        # A seat is only worth having back if its match goes on.
        await asyncio.gather(*(try_move(room) for room in rooms[:cut]))


def school_pages(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """The same, with every connection also sending the `sync` that a page does."""
    return school(clients, plan, syncing=True)


@asynccontextmanager
async def _probing(port: int) -> AsyncIterator[list[float]]:
    """How long a lone seat waits for each `sync`. It has a thread, since this loop is busy too."""
    waits: list[float] = []
    stop = threading.Event()

    def probe(seat: WebSocket, version: int) -> None:
        while not stop.wait(_PROBE_SECONDS):
            began = time.perf_counter()
            seat.do("sync", version=version)
            waits.append(_since(began))

    with closing(WebSocket(port)) as seat:
        version = seat.do("create", name="Probe")["state"]["version"]
        probing = asyncio.create_task(asyncio.to_thread(probe, seat, version))
        try:
            yield waits
        finally:
            stop.set()
            await probing


async def _drop_and_return(rooms: Sequence[FriendsRoom], url: str) -> float:
    began = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for room in rooms:
            group.create_task(room.drop_and_return(url))
            await asyncio.sleep(0)  # or this loop stalls for 0.7 s, which passes for the server
    return _since(began)


def _since(moment: float) -> float:
    return time.perf_counter() - moment
