"""Classes that race, practise and hold tournaments, and what their results must hold."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from random import Random

from bench.faults.classroom import NAMES, WORDS, Classroom, Sent
from bench.faults.clients import Client, Http, Json
from bench.faults.party import LETTERS


class Learners(Classroom):
    """A race or a practice. Its reports must hold each acknowledged attempt exactly once."""

    def __init__(self, port: int, rng: Random, mode: str, *, with_desk: bool) -> None:
        self._tries: Counter[tuple[str, str]] = Counter()  # by name and word, in this match
        self._all_tries: Counter[tuple[str, str]] = Counter()
        self._mode, self._of_desk = mode, make_class(port) if with_desk else {}
        super().__init__(port, rng, {"mode": mode, "rounds": 3, "minutes": None}, **self._of_desk)

    def _play(self, student: Client, match: Json) -> None:
        if not match["turn"]:
            if not match["finished"] or self._mode == "practice":
                self._send(student, "next_round")
            return
        word, luck, turn = WORDS[match["clue"]], self._rng.random(), match["turn"]["id"]
        if luck < 0.4 and not match["guessed"]:
            self._send(student, "letter", letter=self._rng.choice(LETTERS[:8]), turn=turn)
        elif luck < 0.9:
            self._send(student, "guess", ends=word, word=word, turn=turn)
        else:
            self._send(student, "skip", ends=word, turn=turn)

    def _count(self, sent: Sent) -> None:
        super()._count(sent)
        if sent.ends_attempt_at:
            position = [seat.client_id for seat in self.seats[1:]].index(sent.client_id)
            self._tries[NAMES[position], sent.ends_attempt_at] += 1
            self._all_tries[NAMES[position], sent.ends_attempt_at] += 1

    def _begin_match(self) -> None:
        self._tries.clear()

    def _lost_from_results(self, hosts_state: Json) -> Iterator[str]:
        reports = [("room", f"rooms/{self.code}", self.host.token, self._tries)]
        if self._of_desk:
            path = f"desk/classes/{self._of_desk['class_id']}"
            reports.append(("class", path, self._of_desk["desk"], self._all_tries))
        for whose, path, token, told in reports:
            report = ask(self._port, f"/api/{path}/report.json", token)
            found = Counter(
                {
                    (student["name"], word): cell["tries"]
                    for student in report.get("students", ())
                    for word, cell in student["attempts"].items()
                }
            )
            if found != told:
                yield f"the {whose}'s report lacks {told - found} and has {found - told} too many"


class Tournament(Classroom):
    """A table that has been decided must stay so."""

    def __init__(self, port: int, rng: Random, game: str) -> None:
        self._decided: dict[tuple[int, str], Json] = {}
        settings = {"mode": "tournament", "game": game, "rounds": 1, "lives": 1, "max_strikes": 2}
        super().__init__(port, rng, settings)

    def _play(self, student: Client, match: Json) -> None:
        if not match["turn"]:
            self._send(student, "state" if match["finished"] else "next_round")
        elif match["turn"]["client_id"] == student.client_id:
            untried = [letter for letter in LETTERS if letter not in match.get("guessed", ())]
            letter = self._rng.choice(untried[:8])
            self._send(student, "letter", letter=letter, turn=match["turn"]["id"])

    def _begin_match(self) -> None:
        self._decided.clear()

    def _hear(self, seat: Client, update: Json) -> None:
        super()._hear(seat, update)
        if update["state"]["version"] >= self._stage_version:
            self._decided = _decided_tables(update["state"]) | self._decided

    def _lost_from_results(self, hosts_state: Json) -> Iterator[str]:
        found = _decided_tables(hosts_state)
        for place, table in self._decided.items() if hosts_state["phase"] != "lobby" else ():
            if found.get(place) != table:
                yield f"the table {table} became {found.get(place)}"


def _decided_tables(state: Json) -> dict[tuple[int, str], Json]:
    tables = (state.get("tournament") or {}).get("tables", ())
    return {(table["heat"], table["board"]): table for table in tables if table["done"]}


def make_class(port: int) -> dict[str, str]:
    key = ask(port, "/api/desks", "", {})["key"]
    made = ask(port, "/api/desk/classes", key, {"name": "Year 7", "students": NAMES})
    return {"desk": key, "class_id": made["id"]}


def ask(port: int, path: str, token: str, body: Json | None = None) -> Json:
    with closing(Http(port)) as http:
        http.token = token
        reply: Json = json.loads(http.request(path, None if body is None else json.dumps(body)))
    return reply
