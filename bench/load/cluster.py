"""One process on Redis against two. Clients go straight to a process, so nginx is left out."""

import shutil
from collections.abc import AsyncIterator, Sequence

from bench.load.client import Clients
from bench.load.driving import UNLIMITED, Load, Plan, Stage, fill_rooms, interleave
from bench.load.figures import Figure, percentile_ms
from bench.load.rooms import FriendsRoom
from bench.processes import Server, redis_server

ROOMS, ROOM_SIZE = 50, 4


async def cluster(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """50 rooms of 4 on Redis, its append-only file synced each second. CPU includes Redis."""
    if not shutil.which("redis-server"):
        print("  redis-server is not installed, so this is skipped.")
        return
    async with Stage(clients, plan) as stage:
        one, two = _start_site(stage, 1), _start_site(stage, 2)
        loads = {
            "One process": await _seat(clients, one, split=False),
            "Two, rooms routed by code": await _seat(clients, two, split=False),
            "Two, each room split between them": await _seat(clients, two, split=True),
        }
        await interleave(list(loads.values()), plan)
    for name, load in loads.items():
        yield Figure(f"{name}: moves a second", load.moves_a_second)
        yield Figure(f"{name}: CPU for a move", load.cpu_microseconds_a_move, "µs")
        yield Figure(f"{name}: p99 at full load", percentile_ms(load.latencies, 99), "ms")


def _start_site(stage: Stage, processes: int) -> list[Server]:
    """Redis, then its Wordroom processes."""
    redis = stage.start(redis_server())
    return [redis, *(stage.wordroom("--redis", redis.url, *UNLIMITED) for _ in range(processes))]


async def _seat(clients: Clients, site: Sequence[Server], *, split: bool) -> Load:
    urls = [server.url for server in site[1:]]

    async def fill(number: int) -> FriendsRoom:
        route = urls if split else [urls[number % len(urls)]]
        return await FriendsRoom(clients).fill(route, ROOM_SIZE)

    return Load(site, await fill_rooms(ROOMS, fill))
