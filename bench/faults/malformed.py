"""Malformed commands on every transport. Each has to be refused, and to change nothing."""

import json
import resource
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import cycle, product
from random import Random

from bench.faults.clients import Client, Http, Json, Polling, WebSocket
from bench.faults.garble import garbled_command
from bench.processes import wordroom

MEMORY_CAP_MB = 256
BATCH = 25
_MB = 1024 * 1024
_TRANSPORTS: list[Callable[[int], Client]] = [WebSocket, Polling, Http]
_UNTIMED = {"turn_seconds": None, "minutes": None}
_ROOMS: list[Json] = [
    {},  # stays in its lobby
    {"game": "hangman"},
    {"wordlist": "players"},
    {"game": "ghost"},
    {"game": "ghost", "challenges": True, "ends": "both"},
    {"mode": "race"},
    {"mode": "practice"},
    {"mode": "tournament"},
]


def run(count: int, rng: Random) -> list[str]:
    faults: list[str] = []
    replies: Counter[str] = Counter()
    transports: Counter[str] = Counter()
    rooms = list(product(_ROOMS, _TRANSPORTS))
    with wordroom("--rate-limit", "0") as server:
        server.process.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP_MB * _MB, MEMORY_CAP_MB * _MB))
        first_rss = most_rss = server.rss_bytes()
        for number, (settings, connect) in enumerate(rooms):
            share = len(range(number, count, len(rooms)))
            with closing(connect(server.port)) as host, closing(connect(server.port)) as guest:
                _open_room(host, guest, settings)
                faults += _garble([host, guest], share, rng, replies)
                most_rss = max(most_rss, server.rss_bytes())
            transports[type(host).__name__] += share
        with closing(Http(server.port)) as http:
            if (health := json.loads(http.request("/healthz"))).get("rooms") != len(rooms):
                faults.append(f"there should be {len(rooms)} rooms: {health}")
        if "Traceback" in server.output():
            faults.append(server.output()[:4000])
    print(f"{replies.total():,} malformed commands answered: {_listed(transports)}")
    print(f"Replies: {_listed(replies)}")
    print(f"RSS: {first_rss / _MB:.0f} MB, then {most_rss / _MB:.0f} MB at most", end=" ")
    print(f"(data capped at {MEMORY_CAP_MB} MB)")
    return faults


def _garble(seats: list[Client], count: int, rng: Random, replies: Counter[str]) -> Iterator[str]:
    states = {seat: _state(seat) for seat in seats}
    for sent, seat in zip(range(0, count, BATCH), cycle(seats)):
        game, size = states[seat]["settings"]["game"], min(BATCH, count - sent)
        batch = [garbled_command(rng, seat.code, game) for _ in range(size)]
        for command, reply in zip(batch, seat.exchange(batch), strict=True):
            replies[outcome := reply.get("error", "accepted")] += 1
            if outcome in ("accepted", "internal", "unavailable") or not reply["message"]:
                yield f"{type(seat).__name__}: {outcome}: {str(command)[:200]}"
        if (state := _state(seat)) != states[seat]:
            yield f"{states[seat]} became {state}"
            states[seat] = state


def _open_room(host: Client, guest: Client, settings: Json) -> None:
    """Nothing in it happens by itself, so any change is a command's."""
    role = "instructor" if settings.get("mode") == "practice" else "player"
    host.do("create", name="Host", role=role, settings=settings | _UNTIMED, autoload=True)
    guest.do("join", code=host.code, name="Guest", autoload=True)
    if settings:
        host.do("start", force=True)


def _state(seat: Client) -> Json:
    state: Json = seat.do("state")["state"]
    return state | {"ends_ms": None}


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.most_common())
