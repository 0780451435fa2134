"""`kill -9` under play. Whatever a player was told before it has to be true after it."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import pairwise, product
from random import Random
from statistics import median

from bench.faults.clients import CONNECTION_LOST, Http, Json, SocketIO, WebSocket
from bench.faults.party import Party
from bench.processes import Server, redis_server, wordroom

LONGEST_PLAY_SECONDS = 0.4
_SETTINGS = {"rounds": 2, "lives": 2, "turn_seconds": 300, "break_seconds": None, "bot_delay_ms": 5}
_CAUSED_BY_A_RESTART = {"away", "paused"}
# All else in a match stays as it was. Votes are checked one by one, as their voters return.
_MAY_DIFFER = {"paused", "pause", "turn", "voted", "voters"}


def run(kills: int, rng: Random, *, on_redis: bool) -> list[str]:
    faults: list[str] = []
    seen: Counter[str] = Counter()
    startups: list[float] = []
    with ExitStack() as stack:
        store = ("--redis", stack.enter_context(redis_server()).url) if on_redis else ()
        server = stack.enter_context(wordroom("--rate-limit", "0", *store))
        parties = [stack.enter_context(closing(party)) for party in _gather(server.port, rng)]
        while len(startups) < kills and not faults:
            _play_until_killed(server, parties, rng.uniform(0, LONGEST_PLAY_SECONDS))
            server.start()
            startups.append(server.startup_seconds)
            for party in parties:
                faults += [f"{party.code}: {lost}" for lost in _losses(server.port, party, seen)]
        if "Traceback" in server.output():
            faults.append(server.output())
    moves, matches = sum(p.moves for p in parties), sum(p.matches for p in parties)
    print(f"{len(startups)} kills, {len(parties)} rooms, on {'Redis' if on_redis else 'SQLite'}")
    print(f"{moves:,} acknowledged moves in {matches:,} matches; {len(faults)} lost")
    print("Rooms at a kill:", ", ".join(f"{count} {what}" for what, count in sorted(seen.items())))
    print(f"Median restart: {median(startups):.1f} s")
    return faults


def _gather(port: int, rng: Random) -> list[Party]:
    kinds: list[tuple[int, list[type[Http] | type[WebSocket]], str | None]] = [
        (0, [WebSocket, WebSocket], None),
        (0, [WebSocket, Http], "hard"),
        (2, [WebSocket, WebSocket, WebSocket, Http], None),
    ]
    return [
        Party(port, Random(rng.random()), _SETTINGS | {"game": game, "teams": teams}, seats, bot)
        for game, (teams, seats, bot) in product(("hangman", "ghost"), kinds)
    ]


def _play_until_killed(server: Server, parties: list[Party], seconds: float) -> None:
    def play(party: Party) -> None:
        with suppress(*CONNECTION_LOST):
            while True:
                party.play_on()
        for seat in party.seats:
            if isinstance(seat, SocketIO):
                seat.drain()

    with ThreadPoolExecutor(len(parties)) as pool:
        playing = [pool.submit(play, party) for party in parties]
        time.sleep(seconds)
        stopped_early = any(each.done() for each in playing)
        server.kill()
    for each in playing:
        each.result()
    if stopped_early:
        raise RuntimeError(f"A room lost its connection before the kill:\n{server.output()}")


def _losses(port: int, party: Party, seen: Counter[str]) -> list[str]:
    """Compare the room with what its players knew, then seat them again."""
    told = party.state
    with closing(Http(port)) as http:

        def since(version: int) -> Json:
            reply: Json = json.loads(http.request(f"/api/rooms/{party.code}?since={version}"))
            return reply

        found = since(told["version"])
        if not found["ok"]:
            return [f"the room is gone: {found}"]
        lost = [
            f"the broadcast of version {version} is gone: {payloads}"
            for (before, _), (version, payloads) in pairwise(party.broadcasts)
            if before == version - 1 and since(before)["payloads"][: len(payloads)] != payloads
        ]
    # A command may have been stored but not yet announced. Then the room is ahead of its players.
    ahead = any(each["type"] not in _CAUSED_BY_A_RESTART for each in found["payloads"])
    seen["one step ahead" if ahead else "exactly as told"] += 1
    seen[_describe(told)] += 1
    if found["state"]["version"] < told["version"]:
        lost.append(f"version {told['version']} went back to {found['state']['version']}")
    if not ahead and _essence(found["state"]) != _essence(told):
        lost.append(f"{_essence(told)} became {_essence(found['state'])}")
    return lost or _return_to_seats(party)


def _return_to_seats(party: Party) -> list[str]:
    lost = []
    for position, seat in enumerate(list(party.seats)):
        reply = party.reconnect(position)
        if reply["client_id"] != seat.client_id:
            lost.append(f"{seat.client_id} came back as {reply['client_id']}")
        turn_id = _essence(reply["state"])["turn"].get("id")
        voted_on, letter = party.votes.get(seat.client_id, (0, ""))
        if voted_on == turn_id and (reply["vote"] or {}).get("text") != letter:
            lost.append(f"{seat.client_id}'s vote for {letter} became {reply['vote']}")
        if reply["vote"]:  # it may have been stored just before the kill, and never acknowledged
            party.votes[seat.client_id] = turn_id, reply["vote"]["text"]
    return lost


def _essence(state: Json) -> Json:
    match = state["match"] or {}
    lasting = ("client_id", "name", "bot", "points", "lives", "team")
    return {
        **{key: state[key] for key in ("phase", "host", "settings", "locked", "results")},
        "players": [[player[key] for key in lasting] for player in state["players"]],
        "board": {key: value for key, value in match.items() if key not in _MAY_DIFFER},
        "turn": (match.get("turn") or {}) | {"remaining_ms": None},
    }


def _describe(state: Json) -> str:
    if not state["match"]:
        return "between matches"
    return "in a turn" if state["match"]["turn"] else "in a break"
