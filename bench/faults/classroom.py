"""A small class on separate boards, match after match, which remembers what it was told."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from bench.faults.clients import Client, Http, Json, WebSocket
from bench.faults.party import board_of

WORDS = {"a pet": "kitten", "a fruit": "banana", "a tool": "hammer", "a bird": "falcon"}  # by clue
NAMES = ("Ada", "Ben", "Cleo", "Dev")
_TRANSPORTS: list[type[Http] | type[WebSocket]] = [WebSocket, WebSocket, WebSocket, Http]
_CUT_SHORT = 0.02  # the chance, at each step, that the instructor ends the match


@dataclass(frozen=True)
class Sent:
    """A command that has had no reply, and so may or may not have been stored."""

    client_id: str
    board: Json | None  # as it was before
    ends_attempt_at: str | None


class Classroom(ABC):
    """No clock runs here, so nothing changes but by a command, and one is sent at a time."""

    def __init__(self, port: int, rng: Random, settings: Json, **of_desk: str) -> None:
        self._port, self._rng = port, rng
        self.moves = self.matches = 0
        self._stage: Json = {}  # where the whole room has got to
        self._stage_version = -1
        self._boards: dict[str, Json] = {}  # by player: the newest state of their board
        self._before: dict[str, Json] = {}  # by player: their board before its last change
        self._versions: Counter[str] = Counter()  # the newest that each seat was sent
        self._unanswered: Sent | None = None
        self.seats: list[Client] = [self._connect(each) for each in (WebSocket, *_TRANSPORTS)]
        self.host, *students = self.seats
        words = [{"word": word, "clue": clue} for clue, word in WORDS.items()]
        settings = settings | {"turn_seconds": None, "break_seconds": None}
        self.code = self.host.do(
            "create", name="Host", role="instructor", settings=settings, words=words, **of_desk
        )["code"]
        for student, name in zip(students, NAMES, strict=True):
            student.do("join", code=self.code, name=name, autoload=True)
        self._send(self.host, "state")

    def play_on(self) -> None:
        student = self._rng.choice(self.seats[1:])
        if self._stage["phase"] in ("lobby", "results"):
            self._send(self.host, "start", force=True)
        elif self._has_gone_on_long_enough():
            self._send(self.host, self._rng.choice(("finish", "finish", "reset")))
        elif self._stage["in_break"]:
            self._send(self.host, "next_round")
        elif state := self._boards.get(student.client_id):
            self._play(student, state["match"])
        else:
            self._send(student, "state")

    def losses(self, seen: Counter[str]) -> list[str]:
        """Seat everyone again, and compare what they find with what they knew."""
        stage, boards, before = self._stage, dict(self._boards), dict(self._before)
        versions, sent = self._versions.copy(), self._unanswered
        found = {seat.client_id: self._return_to(seat) for seat in list(self.seats)}
        lost = [
            f"{client_id}'s version {versions[client_id]} went back to {state['version']}"
            for client_id, state in found.items()
            if state["version"] < versions[client_id]
        ]
        if (now := _stage_of(found[self.host.client_id])) != stage and not sent:
            lost.append(f"{stage} became {now}")
        for client_id, told in boards.items() if now == stage else ():
            is_in_doubt = sent and any(sent.client_id == p["client_id"] for p in told["players"])
            board = _board(found[client_id])
            if board != _board(told) and (not is_in_doubt or board == before.get(client_id)):
                lost.append(f"{client_id}'s board {_board(told)} became {board}")
        if sent and sent.client_id != self.host.client_id:
            is_stored = _board(found[sent.client_id]) != sent.board
            seen["with an unanswered move stored"] += is_stored
            if is_stored:
                self._count(sent)
        self._unanswered = None
        seen[f"in a {found[self.host.client_id]['settings']['mode']}"] += 1
        return [*lost, *self._lost_from_results(found[self.host.client_id])]

    def close(self) -> None:
        for seat in self.seats:
            seat.close()

    @abstractmethod
    def _play(self, student: Client, match: Json) -> None: ...

    @abstractmethod
    def _lost_from_results(self, hosts_state: Json) -> Iterator[str]: ...

    @abstractmethod
    def _begin_match(self) -> None: ...

    def _count(self, sent: Sent) -> None:
        self.moves += sent.board is not None

    def _has_gone_on_long_enough(self) -> bool:
        return self._rng.random() < _CUT_SHORT

    def _send(self, seat: Client, name: str, ends: str | None = None, **fields: object) -> None:
        if name == "state":
            self._hear(seat, seat.do(name))
            return
        told = self._boards.get(seat.client_id)
        sent = self._unanswered = Sent(seat.client_id, told and _board(told), ends)
        seat.do(name, **fields)
        self._unanswered = None
        self._count(sent)

    def _connect(self, transport: type[Http] | type[WebSocket]) -> Client:
        seat: Client = transport(self._port, lambda update: self._hear(seat, update))
        return seat

    def _return_to(self, old: Client) -> Json:
        old.close()
        new = self._connect(Http if isinstance(old, Http) else WebSocket)
        self.seats[self.seats.index(old)] = new
        self.host = self.seats[0]
        reply = new.do("join", code=self.code, token=old.token)
        self._hear(new, reply)
        state: Json = reply["state"]
        return state

    def _hear(self, seat: Client, update: Json) -> None:
        state = update["state"]
        version, stage = state["version"], _stage_of(state)
        if seat.client_id:
            self._versions[seat.client_id] = max(version, self._versions[seat.client_id])
        if version < self._stage_version:
            return  # it has waited in a socket that was not being read
        if stage != self._stage:
            if stage["phase"] == "playing" and self._stage["phase"] != "playing":
                self.matches += 1
                self._begin_match()
            self._stage, self._stage_version, self._boards, self._before = stage, version, {}, {}
        for client_id in (each["client_id"] for each in state["players"] if state["match"]):
            known: Json = self._boards.get(client_id) or state
            if version >= known["version"]:
                self._boards[client_id] = state
                if _board(known) != _board(state):
                    self._before[client_id] = _board(known)


def _stage_of(state: Json) -> Json:
    tournament = state.get("tournament") or {}
    return {"phase": state["phase"]} | {key: tournament.get(key) for key in ("heat", "in_break")}


def _board(state: Json) -> Json:
    scores = [[each[key] for key in ("client_id", "points", "lives")] for each in state["players"]]
    return board_of(state) | {"scores": scores}
