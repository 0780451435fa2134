"""A whole school on one process, and a part of it losing its network."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence

from bench.load.client import Clients
from bench.load.driving import Plan, Stage, fill_rooms, try_move
from bench.load.figures import Figure, percentile_ms
from bench.load.rooms import FriendsRoom

ROOM_SIZE = 4
MOVE_SECONDS = 10
ONE_ROOM_DROPS_IN = 5


async def school(clients: Clients, plan: Plan, *, syncing: bool = False) -> AsyncIterator[Figure]:
    """Rooms of 4 with a move every 10 s; then a fifth of the rooms drop and return at once."""
    async with Stage(clients, plan) as stage:
        server = stage.wordroom()
        idle_bytes, began = server.rss_bytes(), time.perf_counter()
        rooms = await fill_rooms(
            plan.school_rooms,
            lambda _: FriendsRoom(clients, syncing=syncing).fill([server.url], ROOM_SIZE),
        )
        seated = len(clients.connections)
        yield Figure(f"Seating {seated:,} in {len(rooms):,} matches", _since(began), "s")

        cpu_before, own_cpu_before = server.cpu_seconds(), time.process_time()
        began = time.perf_counter()
        latencies = await _play_steadily(rooms, plan.school_seconds)
        to_percent = 100 / _since(began)
        yield Figure("Moves", len(latencies))
        yield Figure("Move to update on every seat, p50", percentile_ms(latencies, 50), "ms")
        yield Figure("Move to update on every seat, p99", percentile_ms(latencies, 99), "ms", 100)
        yield Figure("Move to update on every seat, worst", percentile_ms(latencies, 100), "ms")
        yield Figure(
            "Server CPU, of one core", (server.cpu_seconds() - cpu_before) * to_percent, "%"
        )
        yield Figure("Clients' CPU", (time.process_time() - own_cpu_before) * to_percent, "%")
        grown = server.rss_bytes() - idle_bytes
        yield Figure(
            "Memory for each connection, its room included", grown / seated / 1e3, "KB", 90
        )

        cut = max(1, len(rooms) // ONE_ROOM_DROPS_IN)
        async with asyncio.TaskGroup() as group:
            others = group.create_task(_play_steadily(rooms[cut:], MOVE_SECONDS))
            outage = group.create_task(_drop_and_return(rooms[:cut], server.url))
        yield Figure(f"{cut * ROOM_SIZE:,} drop and return: all seated", outage.result(), "s", 10)
        yield Figure("The other rooms meanwhile, p99", percentile_ms(others.result(), 99), "ms")
        # A seat is only worth having back if its match goes on.
        await asyncio.gather(*(try_move(room) for room in rooms[:cut]))


def school_pages(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """The same, with every connection also sending the `sync` that a page does."""
    return school(clients, plan, syncing=True)


async def _play_steadily(rooms: Sequence[FriendsRoom], seconds: float) -> list[float]:
    """An open loop: moves keep to a timetable, however slow the server is."""
    began, latencies = time.perf_counter(), []

    async def play(room: FriendsRoom, due: float) -> None:
        while due < seconds:
            await asyncio.sleep(due - _since(began))
            if (latency := await try_move(room)) is None:
                return
            latencies.append(latency)
            due += MOVE_SECONDS

    gap = MOVE_SECONDS / max(1, len(rooms))
    await asyncio.gather(*(play(room, number * gap) for number, room in enumerate(rooms)))
    return latencies


async def _drop_and_return(rooms: Sequence[FriendsRoom], url: str) -> float:
    began = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for room in rooms:
            group.create_task(room.drop_and_return(url))
    return _since(began)


def _since(moment: float) -> float:
    return time.perf_counter() - moment
