"""`kill -9` under play. Whatever a player was told before it has to be true after it."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import product
from random import Random
from statistics import median
from threading import Semaphore

from bench.faults.classroom import Classroom
from bench.faults.clients import CONNECTION_LOST, Http, SocketIO, WebSocket
from bench.faults.desks import DeskWork
from bench.faults.exams import Exams
from bench.faults.lessons import Learners, Tournament
from bench.faults.party import Party
from bench.processes import Server, redis_server, wordroom
from game.paths import WORDLISTS

Group = Party | Classroom | Exams | DeskWork

FEWEST_STEPS = 5
LONGEST_PLAY_SECONDS = 0.2
# With a small dictionary, most of a restart is Python's imports.
FLAGS = ("--rate-limit", "0", "--dictionary", str(WORDLISTS / "easy.txt"))
_SETTINGS = {"rounds": 2, "lives": 2, "turn_seconds": 300, "break_seconds": None, "bot_delay_ms": 5}
_GAMES = ("hangman", "ghost")


def run(kills: int, rng: Random, *, on_redis: bool) -> list[str]:
    faults: list[str] = []
    seen: Counter[str] = Counter()
    startups: list[float] = []
    with ExitStack() as stack:
        store = ("--redis", stack.enter_context(redis_server()).url) if on_redis else ()
        server = stack.enter_context(wordroom(*FLAGS, *store))
        groups = [stack.enter_context(closing(group)) for group in gather(server.port, rng)]
        while len(startups) < kills and not faults:
            play_until_killed(server, groups, rng.uniform(0, LONGEST_PLAY_SECONDS))
            server.start()
            startups.append(server.startup_seconds)
            for group in groups:
                faults += [f"{group.code}: {lost}" for lost in group.losses(seen)]
            if len(startups) % 50 == 0:
                print(f"{len(startups)} of {kills}…", flush=True)
        crashes = [server.output()] if "Traceback" in server.output() else []
    moves, matches = sum(g.moves for g in groups), sum(g.matches for g in groups)
    where = "Redis" if on_redis else "SQLite"
    print(f"{len(startups)} kills, {len(groups) - 1} rooms and a desk, on {where}")
    print(f"{moves:,} acknowledged moves in {matches:,} matches; {len(faults)} lost")
    print("Rooms at a kill:", ", ".join(f"{count} {what}" for what, count in sorted(seen.items())))
    print(f"Median restart: {median(startups):.1f} s")
    return faults + crashes


def gather(port: int, rng: Random) -> list[Group]:
    def luck() -> Random:
        return Random(rng.random())

    kinds: list[tuple[int, list[type[Http] | type[WebSocket]], str | None]] = [
        (0, [WebSocket, WebSocket], None),
        (0, [WebSocket, Http], "hard"),
        (2, [WebSocket, WebSocket, WebSocket, Http], None),
    ]
    return [
        *(
            Party(port, luck(), _SETTINGS | {"game": game, "teams": teams}, seats, bot)
            for game, (teams, seats, bot) in product(_GAMES, kinds)
        ),
        Learners(port, luck(), "race", with_desk=False),
        Learners(port, luck(), "race", with_desk=True),
        Learners(port, luck(), "practice", with_desk=True),
        *(Tournament(port, luck(), game) for game in _GAMES),
        Exams(port, luck()),
        DeskWork(port, luck()),
    ]


def play_until_killed(server: Server, groups: Sequence[Group], seconds: float) -> None:
    """The seconds count from when every room is under way, however slow the machine."""
    under_way = Semaphore(0)

    def play(group: Group) -> None:
        with suppress(*CONNECTION_LOST):
            try:
                for _ in range(FEWEST_STEPS):
                    group.play_on()
            finally:
                under_way.release()
            while True:
                group.play_on()
        for seat in group.seats:
            if isinstance(seat, SocketIO):
                seat.drain()

    with ThreadPoolExecutor(len(groups)) as pool:
        playing = [pool.submit(play, group) for group in groups]
        for _ in groups:
            under_way.acquire()
        time.sleep(seconds)
        stopped_early = any(each.done() for each in playing)
        server.kill()
    for each in playing:
        each.result()
    if stopped_early:
        raise RuntimeError(f"A room lost its connection before the kill:\n{server.output()}")
