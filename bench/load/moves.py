"""What a move costs: beside the peers, with ten times the rooms, and in a lone room."""

from collections.abc import AsyncIterator

from bench.load import peers
from bench.load.client import Clients
from bench.load.driving import UNLIMITED, Load, Plan, Stage, fill_rooms, hangman_load, interleave
from bench.load.figures import Figure, percentile_ms
from bench.processes import Server

_LIKE_OURS = "boardgame.io with roster and secret"
_PEERS: list[tuple[str, str, type[peers.BoardgameRoom | peers.RelayRoom]]] = [
    ("boardgame.io", "boardgame.js", peers.BoardgameRoom),
    (_LIKE_OURS, "boardgame.js", peers.BoardgameHangman),
    ("Node relay", "relay.js", peers.RelayRoom),
]
# Long enough for the server to fall idle, as it does between real moves.
_THINKING_SECONDS = 0.005


async def cpu(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Server CPU for a move, round ends and rematches included, beside Node servers."""
    has_node = peers.install()
    if not has_node:
        print("  Node.js is not installed, so Wordroom is measured alone.")
    for rooms, size, most in ((10, 30, 0.4), (50, 4, 1.15)):
        async with Stage(clients, plan) as stage:
            server = stage.wordroom(*UNLIMITED)
            loads = {"Wordroom": await hangman_load(clients, server, rooms, size)}
            for name, script, kind in _PEERS if has_node else ():
                server = stage.start(peers.node_server(script))
                loads[name] = await _peer_load(clients, server, kind, rooms, size)
            await interleave(list(loads.values()), plan)
        costs = {name: load.cpu_microseconds_a_move for name, load in loads.items()}
        for name, cost in costs.items():
            yield Figure(f"{rooms} rooms of {size}: {name}", cost, "µs")
        if has_node:
            ratio = costs["Wordroom"] / costs["boardgame.io"]
            yield Figure(f"{rooms} rooms of {size}: Wordroom ÷ boardgame.io", ratio, "×")
            ratio = costs["Wordroom"] / costs[_LIKE_OURS]
            yield Figure(f"{rooms} rooms of {size}: Wordroom ÷ {_LIKE_OURS}", ratio, "×", most)


async def scaling(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Server CPU for a move with ten times the rooms."""
    async with Stage(clients, plan) as stage:
        small, large = stage.wordroom(*UNLIMITED), stage.wordroom(*UNLIMITED)
        few = await hangman_load(clients, small, 50, 4)
        many = await hangman_load(clients, large, 500, 4)
        await interleave([few, many], plan)
    yield Figure("50 rooms of 4", few.cpu_microseconds_a_move, "µs")
    yield Figure("500 rooms of 4", many.cpu_microseconds_a_move, "µs")
    ratio = many.cpu_microseconds_a_move / few.cpu_microseconds_a_move
    yield Figure("500 rooms ÷ 50 rooms", ratio, "×", 1.3)


async def latency(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """From a move to its update on every seat, in a lone room of 4."""
    async with Stage(clients, plan) as stage:
        latencies = await lone_room_latencies(clients, stage.wordroom(*UNLIMITED), plan)
    yield Figure("Moves", len(latencies))
    yield Figure("p50", percentile_ms(latencies, 50), "ms")
    yield Figure("p99", percentile_ms(latencies, 99), "ms", 10)


async def lone_room_latencies(clients: Clients, server: Server, plan: Plan) -> list[float]:
    load = await hangman_load(clients, server, 1, 4)
    return (await load.run(plan.seconds * 2, pause=_THINKING_SECONDS)).latencies


async def _peer_load(
    clients: Clients,
    server: Server,
    kind: type[peers.BoardgameRoom | peers.RelayRoom],
    rooms: int,
    size: int,
) -> Load:
    return Load([server], await fill_rooms(rooms, lambda _: kind(clients).fill(server.url, size)))
