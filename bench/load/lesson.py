"""An instructor and a full class, who join, load and vote through a match."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median
from typing import Self

from bench.load.client import Clients, Connection
from bench.load.driving import UNLIMITED, Load, Plan, Stage, interleave
from bench.load.figures import Figure, percentile_ms
from bench.load.rooms import (
    BY_FREQUENCY,
    HANGMAN,
    Room,
    State,
    has_turn,
    has_turn_or_ended,
    luck,
    untried_letters,
)

SMALL_CLASS = 20
BURSTS = 7
WORD = "tension"  # seven turns, one of them a miss, for a class that mostly votes by frequency
MAJORITY = 0.6
HEARTBEAT_SECONDS = 0.5


class ClassRoom(Room):
    voting_seconds = 0.0  # how long the class takes over a turn

    async def gather_class(self, url: str, size: int, seconds: float) -> None:
        settings = {"rounds": 1, "turn_seconds": 60}
        await self.enter(url, name="Instructor", role="instructor", settings=settings, words=[WORD])
        async with asyncio.TaskGroup() as group:
            for number in range(size):
                group.create_task(self._arrive(url, f"Student {number}", seconds))

    async def load(self) -> None:
        await self.seats[0].ask("start")
        async with asyncio.TaskGroup() as group:
            for student in self.seats[1:]:
                group.create_task(_report_progress(student))
        await self.until(has_turn)

    async def move(self) -> float:
        """Everyone votes. The time is taken from the sending of the last vote."""
        state = await self.until(has_turn)
        *early, last = luck.sample(self.seats[1:], len(self.seats) - 1)
        async with asyncio.TaskGroup() as group:
            for student in early:
                group.create_task(_vote(student, state, luck.uniform(0, self.voting_seconds)))
            await asyncio.sleep(self.voting_seconds)
            return await self.time_update(_vote(last, state, 0))

    async def _arrive(self, url: str, name: str, seconds: float) -> None:
        await asyncio.sleep(luck.uniform(0, seconds))
        await (await self.enter(url, name=name)).ask("ready")


class VotingRoom(Room):
    """A class that votes through word after word, with no pause."""

    async def fill(self, url: str, size: int) -> Self:
        settings = HANGMAN | {"rounds": 500}
        host = await self.enter(url, name="Instructor", role="instructor", settings=settings)
        for number in range(size):
            await self.enter(url, name=f"Student {number}", autoload=True)
        await host.ask("start", force=True)
        return self

    async def move(self) -> float:
        """A whole turn. Each votes once the one before has had a reply."""
        state = await self.until(has_turn)
        *early, last = self.seats[1:]
        for student in early:
            await _vote(student, state, 0)
        return await self.time_update(_vote(last, state, 0))

    async def vote_at_once(self) -> float:
        """From the first vote. In a large room, the only update that they cause is the result."""
        state = await self.until(has_turn)
        return await self.time_update(asyncio.gather(*(_vote(s, state, 0) for s in self.seats[1:])))


class OpenTurn(Room):
    """A class that votes and votes again, in a turn that one of them never ends."""

    _cast = 0

    async def fill(self, url: str, size: int) -> Self:
        settings = HANGMAN | {"turn_seconds": None}
        host = await self.enter(url, name="Instructor", role="instructor", settings=settings)
        for number in range(size):
            await self.enter(url, name=f"Student {number}", autoload=True)
        await host.ask("start", force=True)
        await self.until(has_turn)
        return self

    async def move(self) -> float:
        lap, place = divmod(self._cast, len(self.seats) - 2)
        self._cast, began = self._cast + 1, time.perf_counter()
        await self.seats[2 + place].ask("letter", letter=BY_FREQUENCY[lap % 2])
        return time.perf_counter() - began


async def open_votes(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Server CPU for a vote, cast one after another in a turn that stays open."""
    sizes = (SMALL_CLASS, plan.students)
    async with Stage(clients, plan) as stage:
        loads = []
        for size in sizes:
            server = stage.wordroom(*UNLIMITED)
            loads.append(Load([server], [await OpenTurn(clients).fill(server.url, size)]))
        await interleave(loads, plan)
    small, large = (load.cpu_microseconds_a_move for load in loads)
    yield Figure(f"At {SMALL_CLASS} seats", small, "µs")
    yield Figure(f"At {plan.students} seats", large, "µs")
    yield Figure(f"{plan.students} seats ÷ {SMALL_CLASS} seats", large / small, "×", 1.3)


async def votes(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Server CPU for a vote, the turn's result included; then 200 votes in one instant."""
    sizes = (SMALL_CLASS, plan.students)
    async with Stage(clients, plan) as stage:
        loads = []
        for size in sizes:
            server = stage.wordroom(*UNLIMITED)
            room = await VotingRoom(clients).fill(server.url, size)
            loads.append(Load([server], [room]))
        await interleave(loads, plan)
        bursts = [await room.vote_at_once() * 1000 for _ in range(BURSTS)]
    costs = [load.cpu_microseconds_a_move / size for load, size in zip(loads, sizes, strict=True)]
    for size, cost in zip(sizes, costs, strict=True):
        yield Figure(f"CPU for a vote at {size} seats", cost, "µs")
    yield Figure(f"{plan.students} seats ÷ {SMALL_CLASS} seats", costs[1] / costs[0], "×", 1.3)
    burst = f"{plan.students} votes at once to the result for everyone"
    yield Figure(f"{burst}, median of {BURSTS}", median(bursts), "ms", 150)
    yield Figure(f"{burst}, worst", max(bursts), "ms")


async def whole_class(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """200 students join, load and vote through a match, with a turn every 10 s by default."""
    async with Stage(clients, plan) as stage:
        server, room = stage.wordroom(), ClassRoom(clients, syncing=True)
        began = time.perf_counter()
        await room.gather_class(server.url, plan.students, plan.class_turn_seconds)
        await room.load()
        room.voting_seconds, latencies = plan.class_turn_seconds, []
        while has_turn(await room.until(has_turn_or_ended)):
            latencies.append(await room.move())
        seconds = time.perf_counter() - began
        received = sum(student.bytes_received for student in room.seats[1:])
    worst = percentile_ms(latencies, 100)
    yield Figure(f"Last vote to result for everyone, worst of {len(latencies)}", worst, "ms", 250)
    traffic = f"Traffic to each student, with a turn every {plan.class_turn_seconds:g} s"
    yield Figure(traffic, received / plan.students / seconds / 1e3, "KB/s", 10)


async def _report_progress(student: Connection) -> None:
    await asyncio.sleep(luck.uniform(0, HEARTBEAT_SECONDS))
    for progress in (0, 25, 50, 75):
        await student.ask("loading", progress=progress)
        await asyncio.sleep(HEARTBEAT_SECONDS)
    await student.ask("loading", progress=100)


async def _vote(student: Connection, state: State, delay: float) -> None:
    if delay:
        await asyncio.sleep(delay)
    letters = untried_letters(state)
    letter = letters[0] if luck.random() < MAJORITY else luck.choice(letters)
    await student.ask("letter", letter=letter, turn=state["match"]["turn"]["id"])
