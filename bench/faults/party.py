"""A few friends who play match after match in one room, and remember what they were told."""

import time
from collections import deque
from collections.abc import Sequence
from random import Random

from bench.faults.clients import Client, Http, Json, WebSocket

_LETTERS = "eariotnslcudpmhgbfywkvxzjq"
_BOT_POLL_SECONDS = 0.005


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

    def close(self) -> None:
        for seat in self.seats:
            seat.close()

    def _move(self, seat: Client, match: Json) -> None:
        untried = [letter for letter in _LETTERS if letter not in match.get("guessed", ())]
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
