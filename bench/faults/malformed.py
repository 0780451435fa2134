"""Malformed commands on every transport. Each has to be refused, and to change nothing."""

import json
import resource
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import cycle, product
from random import Random

from bench.faults.clients import Client, Http, Json, Polling, WebSocket
from bench.faults.garble import garbled_command
from bench.processes import wordroom

MEMORY_CAP_MB = 256
BATCH = 25
_MB = 1024 * 1024
_TRANSPORTS: list[Callable[[int], Client]] = [WebSocket, Polling, Http]


def run(count: int, rng: Random) -> list[str]:
    faults = []
    replies: Counter[str] = Counter()
    transports: Counter[str] = Counter()
    with wordroom("--rate-limit", "0") as server, ExitStack() as stack:
        server.process.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP_MB * _MB, MEMORY_CAP_MB * _MB))
        first_rss = most_rss = server.rss_bytes()
        hosts = [
            stack.enter_context(closing(_open_room(connect(server.port), game)))
            for connect, game in product(_TRANSPORTS, (None, "hangman", "ghost"))
        ]
        states = {host: _state(host) for host in hosts}
        for sent, host in zip(range(0, count, BATCH), cycle(hosts)):
            batch = [garbled_command(rng, host.code) for _ in range(min(BATCH, count - sent))]
            for command, reply in zip(batch, host.exchange(batch), strict=True):
                replies[outcome := reply.get("error", "accepted")] += 1
                if outcome in ("accepted", "internal", "unavailable") or not reply["message"]:
                    faults.append(f"{type(host).__name__}: {outcome}: {str(command)[:200]}")
            transports[type(host).__name__] += len(batch)
            most_rss = max(most_rss, server.rss_bytes())
            if (state := _state(host)) != states[host]:
                faults.append(f"{states[host]} became {state}")
                states[host] = state
        with closing(Http(server.port)) as http:
            if (health := json.loads(http.request("/healthz"))).get("rooms") != len(hosts):
                faults.append(f"there should be {len(hosts)} rooms: {health}")
        if "Traceback" in server.output():
            faults.append(server.output()[:4000])
    print(f"{replies.total():,} malformed commands answered: {_listed(transports)}")
    print(f"Replies: {_listed(replies)}")
    print(f"RSS: {first_rss / _MB:.0f} MB, then {most_rss / _MB:.0f} MB at most", end=" ")
    print(f"(data capped at {MEMORY_CAP_MB} MB)")
    return faults


def _open_room(host: Client, game: str | None) -> Client:
    """A lobby, or a match on the host's turn: only its form stands in a command's way."""
    settings = {"game": game or "hangman", "turn_seconds": None, "bot_delay_ms": 0}
    host.do("create", name="Host", settings=settings, autoload=True)
    if game:
        if game == "ghost":
            host.do("add_bot", level="easy")
        host.do("ready")
        for _ in range(1000):
            if _state(host)["match"]["turn"]["client_id"] == host.client_id:
                break
    return host


def _state(host: Client) -> Json:
    state: Json = host.do("state")["state"]
    return state


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.most_common())
