"""A class that races, each student making a move a second."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass

from bench.load.client import Clients
from bench.load.driving import Load, Plan, Run, Stage, fill_rooms, interleave, play_steadily
from bench.load.figures import Figure, percentile_ms
from bench.load.rooms import Room, has_turn, luck, untried_letters, words_by_clue
from bench.processes import CHECKOUT, Server

SMALL_RACE = 10
MOVE_SECONDS = 1
GUESSES = 0.4  # the share of moves that are the whole word
_WORDS = words_by_clue(200)
_SETTINGS = {"mode": "race", "rounds": len(_WORDS), "minutes": 60, "break_seconds": None}


class Racer(Room):
    """One student, and the board that only they see."""

    async def move(self) -> float:
        """The seconds to the reply. Asking for the next word is part of a move's cost."""
        seat, state = self.seats[0], await self.until(lambda state: bool(state["match"]))
        if not state["match"]["turn"]:
            await seat.ask("next_round")
            state = await self.until(has_turn)
        match, began = state["match"], time.perf_counter()
        if luck.random() < GUESSES:
            await seat.ask("guess", word=_WORDS[match["clue"]], turn=match["turn"]["id"])
        else:
            letter = luck.choice(untried_letters(state)[:4])
            await seat.ask("letter", letter=letter, turn=match["turn"]["id"])
        return time.perf_counter() - began


class Typist(Room):
    """A student who types each word, and then asks for the next: one step a move."""

    async def move(self) -> float:
        seat, match = self.seats[0], (await self.until(lambda state: bool(state["match"])))["match"]
        began = time.perf_counter()
        if match["turn"]:
            await seat.ask("guess", word=_WORDS[match["clue"]], turn=match["turn"]["id"])
        else:
            await seat.ask("next_round")
        return time.perf_counter() - began


class Host(Room):
    async def move(self) -> float:
        return await self.time_update(self.seats[0].ask("start", force=True))


@dataclass
class Races(Load):
    @property
    def bytes_received(self) -> int:
        return sum(racer.seats[0].bytes_received for racer in self.tables)

    async def _play(self, seconds: float, pause: float) -> list[float]:
        return [latency for _, latency in await play_steadily(self.tables, seconds, MOVE_SECONDS)]


async def race(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """200 students in one race at a move a second each, beside as many in races of 10."""
    size, small_races = plan.students, max(1, plan.students // SMALL_RACE)
    async with Stage(clients, plan) as stage:
        large = await _start_races(clients, stage.wordroom(), 1, size)
        small = await _start_races(clients, stage.wordroom(), small_races, SMALL_RACE)
        bytes_before = large.bytes_received
        await interleave([large, small], plan)
        traffic = (large.bytes_received - bytes_before) / size / (plan.seconds * (plan.runs + 1))
    yield Figure(f"A race of {size}: moves a second", large.moves_a_second)
    yield Figure("Move to its reply, p50", percentile_ms(large.latencies, 50), "ms")
    yield Figure("Move to its reply, p99", percentile_ms(large.latencies, 99), "ms", 50)
    yield Figure("Traffic to each student", traffic / 1e3, "KB/s", 5)
    cost, small_cost = large.cpu_microseconds_a_move, small.cpu_microseconds_a_move
    yield Figure(f"CPU for a move in a race of {size}", cost, "µs")
    yield Figure(f"CPU for a move in {small_races} races of {SMALL_RACE}", small_cost, "µs")
    yield Figure(f"A race of {size} ÷ races of {SMALL_RACE}", cost / small_cost, "×", 1.3)


async def answers(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Server CPU for a typed answer in a race of 200, beside a guess in another checkout."""
    entered = {CHECKOUT: _SETTINGS | {"ask": "type"}}
    entered |= {plan.against: _SETTINGS} if plan.against else {}
    async with Stage(clients, plan) as stage:
        races = []
        for checkout, settings in entered.items():
            server = stage.wordroom(checkout=checkout)
            typists = await _start_race(clients, server.url, plan.students, Typist, settings)
            races.append(Races([server], typists))
        # In one second everyone answers, and in the next everyone goes on.
        for _ in range(2 * round(plan.seconds * (plan.runs + 1))):
            runs = await asyncio.gather(*(each.run(MOVE_SECONDS) for each in races))
            for each, run in zip(races, runs, strict=True):
                each.runs.append(run)
    for measure, step, most in (("A typed answer", 2, 0.7), ("With the next question", 1, None)):
        ours, *others = (_microseconds(each.runs[2::step]) * 2 / step for each in races)
        yield Figure(measure, ours, "µs")
        for theirs in others:
            yield Figure("  a guess in the other checkout", theirs, "µs")
            yield Figure("  this one ÷ the other", ours / theirs, "×", most)


def _microseconds(runs: list[Run]) -> float:
    return sum(run.cpu_seconds for run in runs) * 1e6 / sum(len(run.latencies) for run in runs)


async def _start_races(clients: Clients, server: Server, count: int, size: int) -> Races:
    racers = [
        racer
        for _ in range(count)
        for racer in await _start_race(clients, server.url, size, Racer, _SETTINGS)
    ]
    luck.shuffle(racers)  # so that a room's moves are spread over the second
    return Races([server], racers)


async def _start_race(
    clients: Clients, url: str, size: int, kind: type[Room], settings: Mapping[str, object]
) -> list[Room]:
    """With an instructor and a projector."""
    host = Host(clients, syncing=True)
    words = [{"word": word, "clue": clue} for clue, word in _WORDS.items()]
    await host.enter(url, name="Instructor", role="instructor", settings=settings, words=words)
    await (await clients.connect(url, lambda seat, event: None)).ask("watch", code=host.code)

    async def arrive(number: int) -> Room:
        racer = kind(clients, syncing=True)
        racer.code = host.code
        await racer.enter(url, name=f"Student {number}", autoload=True, page=True)
        return racer

    racers = await fill_rooms(size, arrive)
    await host.move()
    for racer in racers:
        await racer.until(has_turn)
    return racers
