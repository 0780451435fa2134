"""A class that sits tests and has them marked, under kills."""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from bench.faults.classroom import NAMES, WORDS
from bench.faults.clients import Client, Http, Json, WebSocket
from bench.faults.lessons import ask, make_class

_TRANSPORTS: list[type[Http] | type[WebSocket]] = [WebSocket, WebSocket, WebSocket, Http, WebSocket]


@dataclass
class Ledger:
    """One test, as it has been acknowledged."""

    answers: dict[tuple[str, str], str] = field(default_factory=dict)  # by name and word
    credits: dict[tuple[str, str], float] = field(default_factory=dict)  # by word and answer
    handed_in: set[str] = field(default_factory=set)
    is_released: bool = False

    def facts(self) -> Json:
        """What a marking sheet must then say."""
        wrong = Counter((word, text) for (_, word), text in self.answers.items() if text != word)
        marks = dict.fromkeys(NAMES, 0.0)
        for (name, word), text in self.answers.items():
            marks[name] += 1 if text == word else self.credits.get((word, text), 0)
        return {
            "marks": marks,
            "wrong": {pair: (count, self.credits.get(pair, 0)) for pair, count in wrong.items()},
            "released": self.is_released,
        }


class Exams:
    """One command is sent at a time, so at most one is in doubt at a kill."""

    def __init__(self, port: int, rng: Random) -> None:
        self._port, self._rng, self._of_desk = port, rng, make_class(port)
        self.moves = self.matches = 0
        self._told = self._perhaps = Ledger()
        self.seats: list[Client] = [transport(port) for transport in _TRANSPORTS]
        words = [{"word": word, "clue": clue} for clue, word in WORDS.items()]
        about = {"settings": {"mode": "test"}, "words": words, **self._of_desk}
        self.code = self.seats[0].do("create", name="Host", role="instructor", **about)["code"]
        for student, name in zip(self.seats[1:], NAMES, strict=True):
            student.do("join", code=self.code, name=name, autoload=True)
        self._start()

    def play_on(self) -> None:
        state = self.seats[0].do("state")["state"]
        if state["phase"] == "playing":
            self._sit(self._rng.choice(NAMES))
        elif self._rng.random() < 0.15:
            self._start()
        else:
            self._mark(state["test"]["id"])

    def losses(self, seen: Counter[str]) -> list[str]:
        for place, old in enumerate(self.seats):
            old.close()
            self.seats[place] = _TRANSPORTS[place](self._port)
            self.seats[place].do("join", code=self.code, token=old.token)
        state = self.seats[0].do("state")["state"]
        seen["in a test" if state["phase"] == "playing" else "marking a test"] += 1
        return [*self._compare(state)]

    def close(self) -> None:
        for seat in self.seats:
            seat.close()

    def _compare(self, state: Json) -> Iterator[str]:
        """The desk has all that the room has, and what was marked on the desk besides."""
        on_desk = ask(self._port, self._path(state["test"]["id"]), self._of_desk["desk"])
        found = _facts_in(on_desk["marking"])
        out = {each["name"] for each in state["test"]["students"] if not each["is_in"]}
        for ledger in (self._perhaps, self._told):
            if ledger.facts() == found and ledger.handed_in == set(NAMES) - out:
                self._told = self._perhaps = ledger
                return
        yield f"the test {self._told.facts()} became {found}, and {out} have yet to hand in"

    def _start(self) -> None:
        self._perhaps = Ledger()
        self.seats[0].do("start", force=True)
        self._told, self.matches = self._perhaps, self.matches + 1

    def _sit(self, name: str) -> None:
        seat, luck = self.seats[1 + NAMES.index(name)], self._rng.random()
        match = seat.do("state")["state"]["match"]
        word = WORDS[match["clue"]]
        if match["finished"]:
            return
        if luck < 0.15:
            self._note(lambda: seat.do("hand_in"), lambda then: then.handed_in.add(name))
        elif luck < 0.3:
            seat.do("go_to", number=self._rng.randint(1, len(WORDS)))
        else:
            text = self._rng.choice((word, word[:-1], "nonsense"))
            command = self._rng.choice(("guess", "draft"))
            self._note(
                lambda: seat.do(command, word=text),
                lambda then: then.answers.update({(name, word): text}),
            )

    def _mark(self, test_id: str) -> None:
        """In the room or on the desk."""

        def send(command: str, **fields: object) -> None:
            if self._rng.random() < 0.5:
                self.seats[0].do(command, **fields)
            else:
                path = f"{self._path(test_id)}/{command}"
                if not (reply := ask(self._port, path, self._of_desk["desk"], fields))["ok"]:
                    raise RuntimeError(f"{command} was refused: {reply}")

        wrong = sorted(self._told.facts()["wrong"])
        if not wrong or self._rng.random() < 0.2:
            self._note(lambda: send("release"), lambda then: setattr(then, "is_released", True))
            return
        (word, text), credit = self._rng.choice(wrong), self._rng.choice((0, 0.5, 1))
        self._note(
            lambda: send("accept", word=word, answer=text, credit=credit),
            lambda then: then.credits.update({(word, text): credit}),
        )

    def _note(self, send: Callable[[], object], effect: Callable[[Ledger], object]) -> None:
        self._perhaps = deepcopy(self._told)
        effect(self._perhaps)
        send()
        self._told, self.moves = self._perhaps, self.moves + 1

    def _path(self, test_id: str) -> str:
        return f"/api/desk/classes/{self._of_desk['class_id']}/tests/{test_id}"


def _facts_in(sheet: Json) -> Json:
    return {
        "marks": {each["name"]: each["mark"] or 0 for each in sheet["students"]},
        "wrong": {
            (word["word"], each["answer"]): (each["count"], each["credit"])
            for word in sheet["words"]
            for each in word["answers"]
        },
        "released": sheet["released"],
    }
