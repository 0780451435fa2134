"""What can be counted instead of timed: a Wordroom in this process, on a clock that is moved."""

import heapq
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from statistics import mean
from typing import Any

from bench.load.client import Clients, LoadError
from bench.load.driving import Plan
from bench.load.figures import Figure
from bench.load.rooms import HANGMAN, State, untried_letters, words_by_clue
from game.room.change import SharedWords
from game.storage.sqlite import SqliteStore
from game.storage.store import Record, Write
from game.web.app import build_app
from game.web.config import Config
from game.words.catalog import load_catalog
from game.words.dictionary import Dictionary

Send = Callable[..., dict[str, Any]]

STUDENTS, WORDS = 28, 40
THINKING_SECONDS = (3, 8)
SHARE_KNOWN = (0.3, 0.95)  # by the weakest student, and by the strongest
LEARNS = 0.5  # the chance of knowing a word once it has been shown
GLANCE_SECONDS = 0.9  # at a known word, as in static/js/parts/own-board.js
READING_SECONDS = 3  # at any other, until they press Next
COUNTED_MOVES = 60


class CountingStore(SqliteStore):
    def __init__(self, *, shared: bool = False) -> None:
        super().__init__(None)
        self.shared = shared
        self.calls: Counter[str] = Counter()

    def load_changed(self, known: Mapping[str, int]) -> dict[str, Record | None]:
        self.calls["loads"] += 1
        return super().load_changed(known)

    def save(self, seen: Mapping[str, int], writes: Mapping[str, Write | None]) -> bool:
        self.calls["saves"] += 1
        return super().save(seen, writes)


class Simulation:
    def __init__(self, store: SqliteStore) -> None:
        self.now, self._store = 1_800_000_000.0, store
        words = SharedWords(load_catalog(), Dictionary(words_by_clue(WORDS).values()))
        self._app, self._sockets = build_app(
            Config(seed=1), store, words, clock=lambda: self.now, start_task=lambda *task: None
        )
        self.web = self._app.test_client()

    def wait_until(self, moment: float) -> None:
        """Each room is woken when it asked to be, or it would think that the server had slept."""
        while records := {key: self._store.load(key) for key in self._store.due_by(moment)}:
            due, key = min((record.due, key) for key, record in records.items() if record)
            self.now = max(self.now, due)
            self._app.extensions["wordroom"].rooms.wake(key)
        self.now = max(self.now, moment)

    def api(self, method: str, path: str, key: str = "", **fields: object) -> dict[str, Any]:
        bearer = {"Authorization": f"Bearer {key}"}
        return _accepted(
            self.web.open(f"/api/{path}", method=method, json=fields, headers=bearer).json
        )

    def socket(self) -> Send:
        client = self._sockets.test_client(self._app)
        return lambda command, **fields: _accepted(client.emit(command, fields, callback=True))

    def http(self, code: str) -> Send:
        headers: dict[str, str] = {}

        def send(command: str, **fields: object) -> dict[str, Any]:
            response = self.web.post(f"/api/rooms/{code}/{command}", json=fields, headers=headers)
            if "token" in (reply := _accepted(response.json)):
                headers["Authorization"] = f"Bearer {reply['token']}"
            return reply

        return send


@dataclass
class Student:
    send: Send
    knows: set[str]
    met: set[str] = field(default_factory=set)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # by activity

    def race(self, words: dict[str, str], luck: Random) -> Iterator[tuple[str, float]]:
        """Gives what they do next and for how long, and acts once that time has passed."""
        knows = set(self.knows)
        while (match := self.send("state")["state"]["match"]) and match["turn"]:
            word = words[match["clue"]]
            yield "thinking", luck.uniform(*THINKING_SECONDS)
            if word in knows:
                self.send("guess", word=word)
                self.met.add(word)
                yield "glancing", GLANCE_SECONDS
            else:
                self.send("guess", word=word + word[-1])
                yield "thinking", luck.uniform(*THINKING_SECONDS)
                self.send(luck.choice(("guess", "skip")), word=word)
                self.met.add(word)
                knows |= {word} if luck.random() < LEARNS else set()
                yield "reading", READING_SECONDS
            if (match := self.send("state")["state"]["match"]) and not match["finished"]:
                self.send("next_round")


async def knowledge(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """28 simulated students, who each know some of 40 words, race for the default time."""
    words, luck = words_by_clue(WORDS), Random(1)
    with closing(SqliteStore(None)) as store:
        server = Simulation(store)
        host, entries = server.socket(), [{"word": w, "clue": clue} for clue, w in words.items()]
        settings = {"mode": "race", "rounds": WORDS, "break_seconds": None}
        room = host("create", name="Host", role="instructor", settings=settings, words=entries)
        students = {}
        for number in range(STUDENTS):
            share = SHARE_KNOWN[0] + (SHARE_KNOWN[1] - SHARE_KNOWN[0]) * number / (STUDENTS - 1)
            known = set(luck.sample(list(words.values()), round(share * WORDS)))
            student = Student(server.socket(), known)
            seat = student.send("join", code=room["code"], name=f"Student {number}", autoload=True)
            students[seat["client_id"]] = student
        host("start", force=True)
        allowed = host("state")["state"]["ends_ms"] / 1000
        seconds = _run_race(server, [(s, s.race(words, luck)) for s in students.values()], allowed)
        bearer = {"Authorization": f"Bearer {room['token']}"}
        path = f"/api/rooms/{room['code']}/report.json"
        report = _accepted(server.web.get(path, headers=bearer).json)
    reading = [100 * each.seconds["reading"] / seconds for each in students.values()]
    busy = [each.seconds["thinking"] + each.seconds["reading"] for each in students.values()]
    idle = [100 - 100 * each / seconds for each in busy]
    yield Figure("Length of the race", seconds, "s")
    yield Figure("Time with nothing to do, mean", mean(idle), "%")
    yield Figure("Time with nothing to do, the idlest student", max(idle), "%", 20)
    yield Figure("Time spent reading corrections, which is not idle, mean", mean(reading), "%")
    agree = [
        (cell["first"] == "knew") == (word in students[row["client_id"]].knows)
        for row in report["students"]
        for word, cell in row["attempts"].items()
    ]
    finished = sum(len(each.met) for each in students.values())
    yield Figure("Student-word pairs in the report", 100 * len(agree) / (STUDENTS * WORDS), "%")
    yield Figure("Of those, unlike what the student knew", agree.count(False), "", 0)
    yield Figure("Pairs that were tried but are not in it", abs(finished - len(agree)), "", 0)


def _run_race(
    server: Simulation, racing: list[tuple[Student, Iterator[tuple[str, float]]]], allowed: float
) -> float:
    """Returns how long it lasted."""
    began = server.now
    agenda = [(0.0, number) for number in range(len(racing))]
    while agenda and agenda[0][0] < allowed:
        elapsed, number = heapq.heappop(agenda)
        server.wait_until(began + elapsed)
        student, doings = racing[number]
        if step := next(doings, None):
            student.seconds[step[0]] += min(step[1], allowed - elapsed)
            heapq.heappush(agenda, (elapsed + step[1], number))
    return allowed if agenda else server.now - began


async def storage(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Calls to the store for a move in a room of 2, on a socket and over HTTP, a move every 2 s."""
    for shared, where in ((False, "One process"), (True, "A shared store")):
        on_socket, over_http = (_calls_a_move(shared=shared, http=http) for http in (False, True))
        for calls in ("loads", "saves"):
            # A shared store is asked whether the room has changed, and then whether its board has.
            most = max(1, on_socket[calls]) if shared else 1
            yield Figure(f"{where}: {calls} on a socket", on_socket[calls])
            yield Figure(f"{where}: {calls} over HTTP", over_http[calls], "", most)


def _calls_a_move(*, shared: bool, http: bool) -> dict[str, float]:
    with closing(CountingStore(shared=shared)) as store:
        server, calls = Simulation(store), Counter[str]()
        host = server.socket()
        code = host("create", name="Host", role="instructor", settings=HANGMAN)["code"]
        seats = {}
        for name in ("Ada", "Ben"):
            send = server.http(code) if http else server.socket()
            seats[send("join", code=code, name=name, autoload=True)["client_id"]] = send
        host("settings", teams=0)
        host("start", force=True)
        for _ in range(COUNTED_MOVES):
            server.wait_until(server.now + 2)
            state: State = host("state")["state"]
            store.calls.clear()
            seats[state["match"]["turn"]["client_id"]]("letter", letter=untried_letters(state)[0])
            calls += store.calls
    return {kind: calls[kind] / COUNTED_MOVES for kind in ("loads", "saves")}


def _accepted(reply: Any) -> dict[str, Any]:
    if not reply["ok"]:
        raise LoadError(reply["message"])
    return dict(reply)
