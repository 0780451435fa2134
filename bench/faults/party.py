"""A few friends who play match after match in one room, and remember what they were told."""

import json
import time
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from random import Random

from bench.faults.clients import Client, Http, Json, WebSocket

LETTERS = "eariotnslcudpmhgbfywkvxzjq"
_BOT_POLL_SECONDS = 0.005
_CAUSED_BY_A_RESTART = {"away", "paused"}
# All else in a match stays as it was. Votes are checked one by one, as their voters return.
_MAY_DIFFER = {"paused", "pause", "turn", "voted", "voters"}


class Party:
    def __init__(
        self,
        port: int,
        rng: Random,
        settings: Json,
        transports: Sequence[type[Http] | type[WebSocket]],
        bot: str | None,
    ) -> None:
        self._port, self._rng = port, rng
        self.state: Json = {"version": -1}  # the newest that anyone has been sent
        self.broadcasts: deque[tuple[int, list[Json]]] = deque(maxlen=4)  # version, payloads
        self.votes: dict[str, tuple[int, str]] = {}  # each voter's last turn and letter
        self.moves = self.matches = 0
        host, *guests = self.seats = [connect(port, self._hear) for connect in transports]
        self.code = host.do("create", name="Host", settings=settings, autoload=True)["code"]
        for number, guest in enumerate(guests):
            guest.do("join", code=self.code, name=f"Guest {number}", autoload=True)
        if bot:
            host.do("add_bot", level=bot)

    def play_on(self) -> None:
        """Send whichever command the room is waiting for."""
        match = self.state["match"]
        if not match:
            unready = next(each for each in self.state["players"] if not each["ready"])
            self._seat(unready["client_id"]).do("ready")
        elif not match["turn"]:
            self.seats[0].do("next_round")
        elif movers := self._yet_to_move(match["turn"]):
            self._move(movers[0], match)
        else:
            time.sleep(_BOT_POLL_SECONDS)
            self._hear(self.seats[0].do("state"))

    def reconnect(self, position: int) -> Json:
        old = self.seats[position]
        old.close()
        new = self.seats[position] = type(old)(self._port, self._hear)
        reply = new.do("join", code=self.code, token=old.token)
        self._hear({"state": reply["state"]})
        return reply

    def losses(self, seen: Counter[str]) -> list[str]:
        """Compare the room with what its players knew, then seat them again."""
        told = self.state
        with closing(Http(self._port)) as http:

            def since(version: int) -> Json:
                reply: Json = json.loads(http.request(f"/api/rooms/{self.code}?since={version}"))
                return reply

            found = since(told["version"])
            if not found["ok"]:
                return [f"the room is gone: {found}"]
            lost = [
                f"the broadcast of version {version} is gone: {payloads}"
                for (before, _), (version, payloads) in pairwise(self.broadcasts)
                if before == version - 1 and _lacks(since(before), payloads)
            ]
        # A command may have been stored but not yet announced, which puts the room ahead.
        ahead = any(each["type"] not in _CAUSED_BY_A_RESTART for each in found["payloads"])
        seen["with an unanswered move stored"] += ahead
        seen[_describe(told)] += 1
        if found["state"]["version"] < told["version"]:
            lost.append(f"version {told['version']} went back to {found['state']['version']}")
        if not ahead and _essence(found["state"]) != _essence(told):
            lost.append(f"{_essence(told)} became {_essence(found['state'])}")
        return lost or self._return_to_seats()

    def close(self) -> None:
        for seat in self.seats:
            seat.close()

    def _return_to_seats(self) -> list[str]:
        lost = []
        for position, seat in enumerate(list(self.seats)):
            reply = self.reconnect(position)
            if reply["client_id"] != seat.client_id:
                lost.append(f"{seat.client_id} came back as {reply['client_id']}")
            turn_id = board_of(reply["state"])["turn"].get("id")
            voted_on, letter = self.votes.get(seat.client_id, (0, ""))
            if voted_on == turn_id and (reply["vote"] or {}).get("text") != letter:
                lost.append(f"{seat.client_id}'s vote for {letter} became {reply['vote']}")
            if reply["vote"]:  # it may have been stored just before the kill, and never answered
                self.votes[seat.client_id] = turn_id, reply["vote"]["text"]
        return lost

    def _move(self, seat: Client, match: Json) -> None:
        untried = [letter for letter in LETTERS if letter not in match.get("guessed", ())]
        letter, turn, version = self._rng.choice(untried[:8]), match["turn"], self.state["version"]
        seat.do("letter", letter=letter, turn=turn["id"])
        if self.state["version"] == version:
            raise RuntimeError("a move was acknowledged before it was announced")
        self.votes[seat.client_id] = turn["id"], letter
        self.moves += 1

    def _yet_to_move(self, turn: Json) -> list[Client]:
        on_turn = [
            each["client_id"]
            for each in self.state["players"]
            if (each["team"] or each["client_id"]) == (turn["team"] or turn["client_id"])
            and self.votes.get(each["client_id"], (None,))[0] != turn["id"]
        ]
        return [seat for seat in self.seats if seat.client_id in on_turn]

    def _seat(self, client_id: str) -> Client:
        return next(seat for seat in self.seats if seat.client_id == client_id)

    def _hear(self, update: Json) -> None:
        state = update["state"]
        if state["version"] > self.state["version"]:
            self.matches += state["phase"] == "results" and self.state["phase"] != "results"
            self.state = state
        newest = self.broadcasts[-1][0] if self.broadcasts else -1
        if "payloads" in update and state["version"] > newest:
            self.broadcasts.append((state["version"], update["payloads"]))


def board_of(state: Json) -> Json:
    """What a restart must leave as it was."""
    match = state["match"] or {}
    lasting = {key: value for key, value in match.items() if key not in _MAY_DIFFER}
    return lasting | {"turn": (match.get("turn") or {}) | {"remaining_ms": None}}


def _essence(state: Json) -> Json:
    lasting = ("client_id", "name", "bot", "points", "lives", "team")
    return {
        **{key: state[key] for key in ("phase", "host", "settings", "locked", "results")},
        "players": [[player[key] for key in lasting] for player in state["players"]],
        "board": board_of(state),
    }


def _lacks(poll: Json, broadcast: list[Json]) -> bool:
    """A match's moves leave the log when the next match starts, and the poll says so."""
    has_moved_on = poll["truncated"] and any(p["type"] == "match_start" for p in poll["payloads"])
    return poll["payloads"][: len(broadcast)] != broadcast and not has_moved_on


def _describe(state: Json) -> str:
    if not state["match"]:
        return "between matches"
    return "in a turn" if state["match"]["turn"] else "in a break"
