"""Wordroom's rooms, with players who behave as its pages do."""

import asyncio
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Self

from msgspec import json

from bench.load.client import Clients, Connection
from bench.load.table import Table
from game.paths import WORDLISTS
from game.words.dictionary import load_dictionary

State = dict[str, Any]

SYNC_SECONDS = 9  # as in static/js/connection.js
BY_FREQUENCY = "etaoinshrdlcumwfgypbvkjxqz"
# Turn timers run, but outlast the seating of a whole school.
HANGMAN = {"wordlist": "medium", "rounds": 20, "break_seconds": 0, "turn_seconds": 300}
_LIKELY_LETTERS = 4

luck = Random(1)


def words_by_clue(count: int) -> dict[str, str]:
    words = Random(1).sample(list(load_dictionary(WORDLISTS / "medium.txt")), count)
    return {f"The meaning of word number {number}": word for number, word in enumerate(words)}


def untried_letters(state: State) -> list[str]:
    return [letter for letter in BY_FREQUENCY if letter not in state["match"]["guessed"]]


def has_turn(state: State) -> bool:
    return bool(state["match"] and state["match"]["turn"] and not state["paused"])


def has_turn_or_ended(state: State) -> bool:
    return has_turn(state) or state["phase"] == "results"


class Room(Table):
    def __init__(self, clients: Clients, *, syncing: bool = False) -> None:
        super().__init__(clients)
        self.code = ""
        self.tokens: list[str] = []
        self._syncing = syncing
        self._by_id: dict[str, Connection] = {}

    async def enter(self, url: str, **fields: object) -> Connection:
        """The first to enter creates the room."""
        seat = await self.clients.connect(url, self.hear)
        if self.code:
            reply = await seat.ask("join", code=self.code, **fields)
        else:
            reply = await seat.ask("create", **fields)
        self.code, self._by_id[reply["client_id"]] = reply["code"], seat
        self.seats.append(seat)
        self.tokens.append(reply["token"])
        if self._syncing:
            seat.keep_asking(
                "sync",
                lambda: {"version": max(self.version, reply["state"]["version"])},
                first=luck.uniform(0, SYNC_SECONDS),
                every=SYNC_SECONDS,
            )
        return seat

    async def until(self, wanted: Callable[[State], bool]) -> State:
        while True:
            if self.newest_update:
                state: State = json.decode(self.newest_update)[1]["state"]
                if wanted(state):
                    return state
            await self.next_update()


class FriendsRoom(Room):
    """Friends who play Hangman in turn, match after match, with hits and misses."""

    async def fill(self, urls: Sequence[str], size: int) -> Self:
        """Players are dealt to the servers in turn."""
        await self.enter(urls[0], name="Player 0", settings=HANGMAN, autoload=True)
        for number in range(1, size):
            await self.enter(urls[number % len(urls)], name=f"Player {number}", autoload=True)
        await self._start_match()
        return self

    async def move(self) -> float:
        state = await self.until(has_turn_or_ended)
        if state["phase"] == "results":
            state = await self._start_match()
        turn, letter = state["match"]["turn"], luck.choice(untried_letters(state)[:_LIKELY_LETTERS])
        mover = self._by_id[turn["client_id"]]
        return await self.time_update(mover.ask("letter", letter=letter, turn=turn["id"]))

    async def drop_and_return(self, url: str) -> None:
        seats, tokens = self.seats, self.tokens
        self.seats, self.tokens = [], []
        await asyncio.gather(*(seat.drop() for seat in seats))
        await asyncio.gather(*(self.enter(url, token=token) for token in tokens))

    async def _start_match(self) -> State:
        for seat in self.seats:
            await seat.ask("ready")
        return await self.until(has_turn)
