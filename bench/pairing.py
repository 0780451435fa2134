"""How long pairing a full room takes, in its slowest heat: `python -m bench.pairing`."""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median

import networkx  # noqa: F401 - the server imports it once, and that is no part of a heat

from game.room.modes import league, pairing

LIMIT_SECONDS = 0.5
FIELDS = (199, 200)
HEATS = (8, 50)
DRAWS = 0.1


def cpu_seconds(players: int, heats: int) -> Iterator[float]:
    """For each heat. The stronger player usually wins, so the same few keep to the top."""
    luck = Random(1)
    skill = {f"p{number}": luck.gauss(0, 1) for number in range(players)}
    ids = list(skill)
    tables: list[league.Table] = []
    for heat in range(heats):
        started = time.process_time()
        ranked = league.entrants(luck.sample(ids, players), tables)
        pairs = pairing.pair(ranked, ids, heats)
        yield time.process_time() - started
        leads = {each.id: each.lead for each in ranked}
        for first, second in pairs:
            edge = luck.gauss(skill[first] - skill.get(second or "", 0), 1)
            points = (1, 1) if luck.random() < DRAWS else (2, 0) if edge > 0 else (0, 2)
            starts_second = not second and leads[first] > 0
            tables.append(league.Table(heat, "", (first, second), starts_second, points))


def main() -> int:
    slowest = 0.0
    for players in FIELDS:
        for heats in HEATS:
            seconds = list(cpu_seconds(players, heats))
            slowest = max(slowest, *seconds)
            print(
                f"{players} players, {heats} heats: "
                f"median {median(seconds):.2f} s of CPU, slowest {max(seconds):.2f} s"
            )
    return int(slowest >= LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
