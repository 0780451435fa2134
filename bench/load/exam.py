"""A class that sits a test, and hands it in all at the same moment."""

import asyncio
import time
from collections.abc import AsyncIterator

from bench.load.client import Clients, LoadError
from bench.load.driving import Plan, Stage, fill_rooms
from bench.load.figures import Figure, percentile_ms
from bench.load.race import Host
from bench.load.rooms import Room, has_turn, words_by_clue

_WORDS = words_by_clue(20)
_SETTINGS = {"mode": "test", "minutes": 60}
_PAUSE_SECONDS = 0.5  # between one student's answers


class Sitter(Room):
    async def move(self) -> float:
        """The seconds from handing in to its reply."""
        began = time.perf_counter()
        await self.seats[0].ask("hand_in")
        return time.perf_counter() - began

    async def answer_all(self) -> None:
        for number in range(1, len(_WORDS) + 1):
            await asyncio.sleep(_PAUSE_SECONDS)
            await self._answer(number)

    async def _answer(self, number: int) -> None:
        state = await self.until(
            lambda state: has_turn(state) and state["match"]["round"] == number
        )
        await self.seats[0].ask("guess", word=_WORDS[state["match"]["clue"]])


async def hand_in(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """200 students answer a test of 20 words, and then all hand it in at once."""
    async with Stage(clients, plan) as stage:
        server = stage.wordroom()
        url, host = server.url, Host(clients, syncing=True)
        words = [{"word": word, "clue": clue} for clue, word in _WORDS.items()]
        await host.enter(url, name="Instructor", role="instructor", settings=_SETTINGS, words=words)
        await (await clients.connect(url, lambda seat, event: None)).ask("watch", code=host.code)

        async def arrive(number: int) -> Sitter:
            sitter = Sitter(clients, syncing=True)
            sitter.code = host.code
            await sitter.enter(url, name=f"Student {number}", autoload=True, page=True)
            return sitter

        sitters = await fill_rooms(plan.students, arrive)
        await host.move()
        await asyncio.gather(*(sitter.answer_all() for sitter in sitters))
        await asyncio.sleep(1)
        cpu_before = server.cpu_seconds()
        replies = await asyncio.gather(*(sitter.move() for sitter in sitters))
        cpu = server.cpu_seconds() - cpu_before
        await host.until(lambda state: state["phase"] == "results")
        marked = (await host.seats[0].ask("marking"))["marking"]["students"]
        if [each["mark"] for each in marked] != [len(_WORDS)] * plan.students:
            raise LoadError("an answer is missing from the marks")
    yield Figure(f"{plan.students} hand in at once: reply, p50", percentile_ms(replies, 50), "ms")
    yield Figure("The last reply", percentile_ms(replies, 100), "ms", 250)
    yield Figure("The server's CPU until then", cpu * 1000, "ms")
