"""A year of one instructor's desk, and ten times that, read beside a live room."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from random import Random
from statistics import median
from string import ascii_lowercase
from typing import Any

from aiohttp import ClientTimeout
from msgspec import json

from bench.load.client import Clients, LoadError
from bench.load.driving import UNLIMITED, Plan, Stage, hangman_load, try_move
from bench.load.figures import Figure, percentile_ms
from bench.load.table import Table
from game.desk import desk_file
from game.desk.desk_file import ClassLine, Heading, Line, ListLine, ReportLine
from game.desk.model import DAY, Student
from game.learning.attempts import Attempt, Result
from game.learning.report import Report, Sitting
from game.words.entries import Entry

CLASSES, STUDENTS, WORDS = 5, 30, 40
WEEKS = 40  # each has a list of its own
LESSONS_A_WEEK = 3
KNOWS = 0.7  # the chance that a student knows a word at any one try
PAGE_MS = {1: 200, 10: 500}  # by the years of data
LIVE_ROOM_MS = 100
_TRIES = 3
_THINKING_SECONDS = 0.02
_PATIENCE = ClientTimeout(total=30 * 60)

_CLASS = "/classes/class0"
_OPENING_A_CLASS = ("progress", "progress", "report.json")
# What each page asks for, in order.
PAGES = {
    "the desk": [""],
    "a list": ["", "/lists/list0"],
    "a class": ["", _CLASS, *[f"{_CLASS}/{name}?list=latest" for name in _OPENING_A_CLASS]],
    "then its trends over every list": [f"{_CLASS}/progress"],
    "and its grid over every list": [f"{_CLASS}/report.json"],
    "a student's sittings": [f"{_CLASS}/sittings?student=student1"],
}
CHORES = {
    "a class's workbook": ("GET", f"{_CLASS}/report.xlsx"),
    "export": ("GET", "/export"),
    "deleting a student": ("DELETE", f"{_CLASS}/students/student0"),
    "its trends over every list, straight after that": ("GET", f"{_CLASS}/progress"),
    "deleting the desk": ("DELETE", ""),
}


class Desk:
    def __init__(self, clients: Clients, url: str) -> None:
        self._http, self._url, self._key = clients.http, f"{url}/api/desk", ""

    async def make(self) -> None:
        self._key = json.decode(await self.ask("s", "POST"))["key"]

    async def ask(self, path: str, method: str = "GET", **options: Any) -> bytes:
        headers = {"Authorization": f"Bearer {self._key}"}
        options |= {"headers": headers, "timeout": _PATIENCE}
        async with self._http.request(method, self._url + path, **options) as got:
            if not got.ok:
                raise LoadError(f"{method} /api/desk{path} refused with {got.status}")
            return await got.read()

    async def seconds(self, *paths: str, method: str = "GET", **options: Any) -> float:
        began = time.perf_counter()
        for path in paths:
            await self.ask(path, method, **options)
        return time.perf_counter() - began


async def desk(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """5 classes of 30, 40 lists of 40 words and 600 races; then ten times the lists and races."""
    files = {years: _file_of(years) for years in PAGE_MS}
    async with Stage(clients, plan) as stage:
        server = stage.wordroom(*UNLIMITED)
        room = (await hangman_load(clients, server, 1, 4)).tables[0]
        for years, file in files.items():
            size, teacher = "A year" if years == 1 else "Ten times", Desk(clients, server.url)
            await teacher.make()
            yield Figure(f"{size}: its file", len(file) / 1e6, "MB")
            async with _playing(room) as importing:
                seconds = await teacher.seconds("/import", method="POST", data=_pieces(file))
            yield Figure("  import", seconds, "s")
            yield _slowest(importing)
            for page, paths in PAGES.items():
                async with _playing(room) as moves:
                    ms = 1000 * median([await teacher.seconds(*paths) for _ in range(plan.runs)])
                yield Figure(f"  {page}", ms, "ms", PAGE_MS[years])
                yield _slowest(moves)
            for chore, (method, path) in CHORES.items():
                async with _playing(room) as moves:
                    seconds = await teacher.seconds(path, method=method)
                yield Figure(f"  {chore}", seconds, "s")
                yield _slowest(moves)


def _slowest(moves: list[float]) -> Figure:
    slowest = percentile_ms(moves, 100)
    return Figure("    a live room's slowest move meanwhile", slowest, "ms", LIVE_ROOM_MS)


@asynccontextmanager
async def _playing(room: Table) -> AsyncIterator[list[float]]:
    latencies: list[float] = []
    stop = asyncio.Event()

    async def play() -> None:
        while not stop.is_set() and (latency := await try_move(room)) is not None:
            latencies.append(latency)
            await asyncio.sleep(_THINKING_SECONDS)

    playing = asyncio.create_task(play())
    try:
        yield latencies
    finally:
        stop.set()
        await playing


async def _pieces(file: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(file), 2**16):
        yield file[start : start + 2**16]


def _file_of(years: int) -> bytes:
    writer = desk_file.Writer()
    return b"".join([*map(writer.write, _lines(WEEKS * years)), writer.close()])


def _lines(weeks: int) -> Iterator[Line]:
    """Every student races through the whole list in every lesson."""
    luck, first_day = Random(1), time.time() - weeks * 7 * DAY
    lists = [[Entry(_word(luck), _word(luck)) for _ in range(WORDS)] for _ in range(weeks)]
    students = {f"student{number}": Student(f"Student {number}") for number in range(STUDENTS)}
    yield Heading(desk_file.VERSION)
    for week, words in enumerate(lists):
        yield ListLine(f"list{week}", f"Week {week}", "fr", first_day, words)
    class_ids = [f"class{number}" for number in range(CLASSES)]
    for class_id in class_ids:
        yield ClassLine(class_id, class_id, roster_only=False, students=students)
    for lesson in range(weeks * LESSONS_A_WEEK):
        week, day = divmod(lesson, LESSONS_A_WEEK)
        at, words = first_day + (week * 7 + day) * DAY, lists[week]
        sittings = [
            Sitting(f"p{seat}", "", None, 3000, _race(luck, words, at), student_id)
            for seat, student_id in enumerate(students)
        ]
        about = (f"list{week}", f"Week {week}", "fr")
        report = Report(f"race{lesson}", "race", at, *about, words, sittings)
        yield from (ReportLine(class_id, report, at) for class_id in class_ids)


def _race(luck: Random, words: list[Entry], at: float) -> list[Attempt]:
    attempts: list[Attempt] = []
    for entry in luck.sample(words, WORDS):
        for _ in range(_TRIES):
            seconds = luck.uniform(2, 12)
            at += seconds
            result: Result = "knew" if luck.random() < KNOWS else luck.choice(("helped", "missed"))
            attempt = Attempt(entry.item, result, at, [], "type", "right", None, round(seconds, 1))
            attempt.number = len(attempts) + 1
            if result == "missed":  # with one letter left out
                cut = luck.randrange(len(entry.word))
                attempt.wrong, attempt.verdict = [entry.word[:cut] + entry.word[cut + 1 :]], "wrong"
            attempts.append(attempt)
            if result == "knew":
                break
    return attempts


def _word(luck: Random) -> str:
    return "".join(luck.choices(ascii_lowercase, k=luck.randint(5, 12)))
