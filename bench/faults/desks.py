"""Work on a desk under kills: importing a file, and moving a sitting between students."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from random import Random

from bench.faults.clients import Client, Http, Json
from game.desk import desk_file
from game.desk.desk_file import ClassLine, Heading, Line, ReportLine
from game.desk.model import Student
from game.learning.attempts import Attempt
from game.learning.report import Report, Sitting

STUDENTS = ("ada", "ben", "cleo")
TRIES = 2  # in each sitting
_MATCHES_IN_A_FILE = 7  # enough that an import is several saves
_MOST_SITTINGS = 100  # after which it takes a new desk, so that checking stays quick
_CLASS = "/classes/year7"

Place = tuple[str, str]  # a sitting: its match, and its seat


class DeskWork:
    """Each file has new matches, and the last file's again, as a laptop's would."""

    code = "a desk"

    def __init__(self, port: int, rng: Random) -> None:
        self._port, self._rng, self._began = port, rng, time.time()
        self.seats: list[Client] = []
        self.moves = self.matches = 0
        self._key = ""
        self._owners: dict[Place, str] = {}  # as acknowledged
        self._importing: range | None = None  # the matches of a file that has had no reply
        self._moving: tuple[Place, str] | None = None
        self._start_afresh()

    def play_on(self) -> None:
        if self._rng.random() < 0.3:
            first = len(self._owners) // len(STUDENTS)
            self._import(range(max(0, first - _MATCHES_IN_A_FILE), first + _MATCHES_IN_A_FILE))
            return
        place = self._rng.choice(list(self._owners))
        self._moving = place, self._rng.choice(STUDENTS)
        path = f"{_CLASS}/matches/{place[0]}/sittings/{place[1]}/move"
        self._ask(path, json.dumps({"student_id": self._moving[1]}))
        self._owners[place], self._moving = self._moving[1], None
        self.moves += 1

    def losses(self, seen: Counter[str]) -> list[str]:
        """An import that was cut short is done again, as the manual says to."""
        lost: list[str] = []
        if self._importing:
            seen["importing"] += 1
            lost += [f"{at} is gone" for at in self._owners.keys() - self._found().keys()]
            self._import(self._importing)
        found = self._found()
        if self._moving:
            seen["moving a sitting"] += 1
            place, student = self._moving
            if found.get(place) == student:
                self._owners[place] = student
            self._moving = None
        if differences := found.items() ^ self._owners.items():
            lost.append(f"sittings differ: {sorted(differences)[:6]}")
        report = self._ask(f"{_CLASS}/report.json")["students"]
        counted = {
            row["client_id"]: row["attempts"]["cat"]["tries"] for row in report if row["attempts"]
        }
        if counted != Counter([*self._owners.values()] * TRIES):
            lost.append(f"the class's report has {counted}")
        if len(self._owners) > _MOST_SITTINGS:
            self._start_afresh()
        return lost

    def close(self) -> None:
        """It holds no connection between requests."""

    def _start_afresh(self) -> None:
        self._key, self._owners = self._ask("s", "{}")["key"], {}
        self._import(range(_MATCHES_IN_A_FILE))

    def _import(self, matches: range) -> None:
        self._importing, writer = matches, desk_file.Writer()
        self._ask("/import", b"".join([*map(writer.write, self._lines(matches)), writer.close()]))
        self._importing = None
        self.matches += _MATCHES_IN_A_FILE
        arrived = {(f"match{number}", each): each for number in matches for each in STUDENTS}
        self._owners = arrived | self._owners

    def _lines(self, matches: range) -> Iterator[Line]:
        yield Heading(desk_file.VERSION)
        students = {each: Student(each) for each in STUDENTS}
        yield ClassLine("year7", "Year 7", roster_only=False, students=students)
        for number in matches:
            at = self._began + number
            attempts = [Attempt("cat", "knew", at, number=each + 1) for each in range(TRIES)]
            sittings = [Sitting(each, "", None, 0, attempts, each) for each in STUDENTS]
            yield ReportLine("year7", Report(f"match{number}", "race", at, sittings=sittings), at)

    def _found(self) -> dict[Place, str]:
        matches = self._ask(f"{_CLASS}/progress")["matches"]
        return {
            (row["match"], row["id"]): row["student_id"]
            for match in matches
            for row in self._ask(f"{_CLASS}/sittings?match={match['id']}")["sittings"]
        }

    def _ask(self, path: str, body: str | bytes | None = None) -> Json:
        with closing(Http(self._port)) as http:
            http.token = self._key
            reply: Json = json.loads(http.request(f"/api/desk{path}", body))
        if not reply["ok"]:
            raise RuntimeError(f"/api/desk{path} was refused: {reply}")
        return reply
