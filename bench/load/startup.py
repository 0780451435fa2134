"""Starting, idling and stopping, and whether busy bots hold up a room of people."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator
from statistics import median

from msgspec import json

from bench.load.client import Clients, LoadError
from bench.load.driving import UNLIMITED, Plan, Stage
from bench.load.figures import Figure, percentile_ms
from bench.load.moves import lone_room_latencies
from bench.load.rooms import Room
from bench.processes import CHECKOUT, Server

BOT_ROOMS = 20
STARTS = 5
_SETTLING_SECONDS = 0.3


class BotRoom(Room):
    """Two hard bots, with no delay, and an instructor who looks on."""

    async def fill(self, url: str, game: str) -> None:
        settings = {"game": game, "bot_delay_ms": 0, "break_seconds": 0, "rounds": 20, "lives": 10}
        host = await self.enter(url, name="Instructor", role="instructor", settings=settings)
        for _ in range(2):
            await host.ask("add_bot", level="hard")

    async def move(self) -> float:
        """The instructor's only move is to start a match, and see it through."""
        seconds = await self.time_update(self.seats[0].ask("start"))
        await self.until(lambda state: state["phase"] == "results")
        return seconds

    async def play_until(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            await self.move()


async def startup(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Start to /healthz, and idle memory; in turn with another checkout, if one is given."""
    checkouts = [CHECKOUT, *filter(None, [plan.against])]
    starts: list[list[tuple[float, float]]] = [[] for _ in checkouts]
    for _ in range(1 + STARTS):  # the first is not counted: it may have to compile the source
        for checkout, measured in zip(checkouts, starts, strict=True):
            async with Stage(clients, plan) as stage:
                server = stage.wordroom(checkout=checkout)
                await asyncio.sleep(_SETTLING_SECONDS)
                measured.append((server.startup_seconds, server.rss_bytes() / 1e6))
    measures = (("Start to /healthz", "s", 2), ("Memory when idle", "MB", 150))
    for column, (measure, unit, most) in enumerate(measures):
        ours, *others = (median(start[column] for start in each[1:]) for each in starts)
        yield Figure(f"{measure}, median of {STARTS}", ours, unit, most)
        for theirs in others:
            yield Figure("  the other checkout", theirs, unit)
            yield Figure("  this one ÷ the other", ours / theirs, "×", 1)


async def stopping(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Stopping; then a lone room beside 20 rooms of hard bots."""
    async with Stage(clients, plan) as stage:
        server = stage.wordroom(*UNLIMITED)
        for stop in (signal.SIGTERM, signal.SIGINT):
            seconds = await _time_stop(clients, server, stop)
            yield Figure(f"{stop.name} to exit, with a long poll pending", seconds, "s", 2)
            server.start()
        async for figure in _beside_bots(clients, server, plan):
            yield figure


async def _time_stop(clients: Clients, server: Server, stop: signal.Signals) -> float:
    url = f"{server.url}/socket.io/?EIO=4&transport=polling"
    async with clients.http.get(url, raise_for_status=True) as handshake:
        session = json.decode((await handshake.read())[1:])["sid"]
    poll = asyncio.ensure_future(clients.http.get(f"{url}&sid={session}"))
    await asyncio.sleep(_SETTLING_SECONDS)
    if poll.done():
        raise LoadError("the long poll did not wait")
    began = time.perf_counter()
    if status := server.stop(stop):
        clients.failures[f"exit status {status} on {stop.name}"] += 1
    seconds = time.perf_counter() - began
    poll.cancel()
    return seconds


async def _beside_bots(clients: Clients, server: Server, plan: Plan) -> AsyncIterator[Figure]:
    rooms, stop = [BotRoom(clients) for _ in range(BOT_ROOMS)], asyncio.Event()
    for number, room in enumerate(rooms):
        await room.fill(server.url, "ghost" if number % 2 else "hangman")
    updates_before, began = sum(room.version for room in rooms), time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for room in rooms:
            group.create_task(room.play_until(stop))
        latencies = await lone_room_latencies(clients, server, plan)
        updates = sum(room.version for room in rooms) - updates_before
        pace = updates / (time.perf_counter() - began)
        stop.set()
    yield Figure(f"{BOT_ROOMS} rooms of hard bots at full speed: updates a second", pace)
    yield Figure("A lone room beside them, p50", percentile_ms(latencies, 50), "ms")
    yield Figure("A lone room beside them, p99", percentile_ms(latencies, 99), "ms", 100)
