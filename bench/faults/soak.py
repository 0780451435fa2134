"""Match after match, then a long silence. Nothing of them may be left in the server.

The server runs in this process, on its real event loop and sockets, so that its clock can be
moved and its objects counted. The memory figures therefore include the clients'.
"""

import gc
import logging
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import psutil

from bench.faults.classroom import Classroom
from bench.faults.clients import Http, WebSocket
from bench.faults.lessons import Learners, Tournament
from bench.faults.party import Party
from bench.processes import HOST
from game.room.change import SharedWords
from game.server import network
from game.server.launch import serve
from game.service import alarms
from game.storage.sqlite import SqliteStore
from game.transport.engines import Engine
from game.web.app import build_app
from game.web.config import Config
from game.words.catalog import load_catalog
from game.words.dictionary import load_dictionary

BATCHES = 10
MATCHES_A_ROOM = 5
ROOMS_AT_ONCE = 10
GROWTH_ALLOWED_MB = 2  # over the second half of the run
_LESSONS = 0.2  # the share of rooms that are classes on separate boards
_LONGEST_KEPT_SECONDS = 15 * 24 * 60 * 60  # a week of practice, and a week for its report
_PATIENCE_SECONDS = 40  # longer than a connection's last ping takes to lapse
_SETTINGS = {"rounds": 1, "max_strikes": 3, "lives": 1, "bot_delay_ms": 0}


class Subject:
    """The server, with a clock that can be put forward."""

    def __init__(self, engine: Engine, store: SqliteStore) -> None:
        # A room's task looks at the clock every five minutes, which is too long to wait here.
        alarms.LONGEST_SLEEP_SECONDS = 1
        self._store, self._skipped = store, 0
        config = Config(engine=engine, rate_limit=100_000)  # on, so that its tables are counted
        library = SharedWords(load_catalog(), load_dictionary())
        app, socketio = build_app(config, store, library, clock=self._now)
        self._rooms, self._sockets = app.extensions["wordroom"].rooms, socketio.server
        listener = network.listen(HOST, 0)
        self.port: int = listener.getsockname()[1]
        serve(engine, listener, app, network.raise_connection_limit())
        time.sleep(0.1)  # its lasting tasks begin

    def let_rooms_expire(self) -> None:
        """A room takes a leap of the clock for no silence while anyone seems to be connected."""

        def leap() -> bool:
            self._skipped += _LONGEST_KEPT_SECONDS
            time.sleep(alarms.LONGEST_SLEEP_SECONDS)
            return not self._store.count()

        _wait_for(leap)

    def census(self) -> Counter[str]:
        gc.collect()
        objects = gc.get_objects()
        kinds = Counter(type(each).__name__ for each in objects)
        return Counter(
            {
                "stored rooms": self._store.count(),
                "rooms in memory": kinds["Room"] + kinds["RoomRecords"] + kinds["Board"],
                "timers": len(self._rooms.alarms),
                "tasks": sum(type(e).__name__ == "GreenThread" and not e.dead for e in objects),
                "sessions": kinds["_Session"] + len(self._sockets.environ),
                "connections": len(self._sockets.eio.sockets),
                "Socket.IO rooms": sum(map(len, self._sockets.manager.rooms.values())),
            }
        )

    def _now(self) -> float:
        return time.time() + self._skipped


def run(matches: int, rng: Random, engine: Engine) -> list[str]:
    rooms_a_batch = -(-matches // (BATCHES * MATCHES_A_ROOM))
    played, sizes = 0, []
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder))) as store:
        server = Subject(engine, store)
        idle = server.census()
        for _ in range(BATCHES):
            played += _play_batch(server, [Random(rng.random()) for _ in range(rooms_a_batch)])
            gc.collect()
            sizes.append(psutil.Process().memory_info().rss / 1024 / 1024)
            print(f"{played:>7,} matches: {sizes[-1]:.1f} MB, {store.count()} rooms", flush=True)
        _wait_for(lambda: not server.census() - idle)
        left = server.census()
        logging.disable()  # the server's chores outlive its store, and would complain
    print("Left (and at the start):", ", ".join(f"{left[k]} {k} ({idle[k]})" for k in idle))
    faults = [f"{count} {kind} left over" for kind, count in (left - idle).items()]
    half = BATCHES // 2
    if (growth := sizes[-1] - max(sizes[:half])) > GROWTH_ALLOWED_MB:
        faults.append(f"memory grew by {growth:.1f} MB in the second half")
    return faults


def _play_batch(server: Subject, rngs: list[Random]) -> int:
    with ThreadPoolExecutor(ROOMS_AT_ONCE) as pool:  # green threads, once eventlet is in
        parties = list(pool.map(partial(_play_room, server.port), rngs))
    server.let_rooms_expire()
    for party in parties:
        party.close()
    return sum(party.matches for party in parties)


def _play_lesson(port: int, rng: Random) -> Classroom:
    kind = rng.choice(("race", "practice", "hangman", "ghost"))
    is_solo = kind in ("race", "practice")
    room = Learners(port, rng, kind, with_desk=False) if is_solo else Tournament(port, rng, kind)
    while room.matches < MATCHES_A_ROOM:
        room.play_on()
    room.close()
    return room


def _play_room(port: int, rng: Random) -> Party | Classroom:
    if rng.random() < _LESSONS:
        return _play_lesson(port, rng)
    bot = rng.choice((None, "easy", "medium", "hard"))
    settings = _SETTINGS | {"game": rng.choice(("hangman", "ghost")), "teams": rng.choice((0, 2))}
    party = Party(port, rng, settings, [WebSocket, rng.choice((WebSocket, Http))], bot)
    while party.matches < MATCHES_A_ROOM:
        party.play_on()
        if party.state["match"] and rng.random() < 0.05:
            party.reconnect(rng.randrange(len(party.seats)))
    for _ in range(rng.choice((0, 2))):
        party.play_on()  # a match that is abandoned
    if rng.random() < 0.9:  # the others are tabs left open, which answer no ping
        party.close()
    return party


def _wait_for(condition: Callable[[], bool]) -> None:
    """Gives up in silence: the census says what was left."""
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.5)
