"""The command line of the load benchmarks."""

import asyncio
import gc
import shlex
import sys
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import click

from bench.cold_phone import cold_phone
from bench.desk import desk
from bench.load.client import FAILURES, Clients
from bench.load.cluster import cluster
from bench.load.download import download
from bench.load.driving import Plan
from bench.load.exam import hand_in
from bench.load.figures import Figure, figure_row, hardware, row
from bench.load.lesson import open_votes, votes, whole_class
from bench.load.moves import cpu, latency, scaling
from bench.load.race import answers, race
from bench.load.school import school, school_pages
from bench.load.simulation import knowledge, storage
from bench.load.stakes import stakes
from bench.load.startup import startup, stopping
from bench.load.truth import misspellings, week
from game.server.network import raise_connection_limit

Scenario = Callable[[Clients, Plan], AsyncIterator[Figure]]

SCENARIOS: dict[str, Scenario] = {
    "cpu": cpu,
    "race": race,
    "answers": answers,
    "hand-in": hand_in,
    "knowledge": knowledge,
    "week": week,
    "misspellings": misspellings,
    "stakes": stakes,
    "votes": votes,
    "open-votes": open_votes,
    "storage": storage,
    "startup": startup,
    "download": download,
    "school": school,
    "school-pages": school_pages,
    "class": whole_class,
    "scaling": scaling,
    "latency": latency,
    "stopping": stopping,
    "cluster": cluster,
    "desk": desk,
    "cold-phone": cold_phone,
}
_SECONDS, _COUNT = click.FloatRange(min=0.5), click.IntRange(min=1)
_LARGE_CLASS = click.IntRange(30, 200)
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command(
    context_settings={"show_default": True},
    epilog="\n\n".join(f"{name}: {scenario.__doc__}" for name, scenario in SCENARIOS.items()),
)
@click.argument("names", metavar="[SCENARIO]...", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option("--seconds", type=_SECONDS, default=3, help="Length of a run.")
@click.option("--runs", type=_COUNT, default=3, help="Runs to take the median of.")
@click.option("--school-rooms", type=_COUNT, default=2500, help="Rooms of 4 in the school.")
@click.option("--school-seconds", type=_SECONDS, default=20, help="How long the school plays.")
@click.option("--students", type=_LARGE_CLASS, default=200, help="In a race, and in a class.")
@click.option("--against", type=_FOLDER, help="Another checkout, to compare with.")
@click.option("--class-turn-seconds", type=_SECONDS, default=10, help="Length of a class's turn.")
@click.option(
    "--misspellings",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A word, a tab and its misspelling on each line.",
)
@click.option("--server-flags", default="", help='For Wordroom, such as "--async-mode gevent".')
def main(names: tuple[str, ...], server_flags: str, **lengths: Any) -> None:
    """Measure Wordroom under load. The exit status is 1 if anything was refused or dropped."""
    plan = Plan(server_flags=shlex.split(server_flags), **lengths)
    raise_connection_limit()
    gc.disable()  # a pause of the clients would pass for one of the server
    print(hardware(), end="\n\n")
    print(row("Measure", "Figure", "At most"))
    failures = 0
    for name in names or SCENARIOS:
        print(f"\n{name}: {SCENARIOS[name].__doc__}", flush=True)
        began = time.perf_counter()
        failures += asyncio.run(_report(SCENARIOS[name], plan))
        print(row("  Took", f"{time.perf_counter() - began:.0f} s"), flush=True)
        gc.collect()
    sys.exit(1 if failures else 0)


async def _report(scenario: Scenario, plan: Plan) -> int:
    """Run a scenario, print its figures, and return how many things failed."""
    clients, figures = Clients(), []
    async with clients.http:
        try:
            async for figure in scenario(clients, plan):
                figures.append(figure)
        except* FAILURES as errors:
            for error in errors.exceptions:
                clients.note(error)
            clients.failures["the scenario was cut short"] += 1
    failures = clients.failures.total()
    figures.append(Figure("Refused, unanswered or dropped", failures, at_most=0))
    figures += [Figure(f"  {what}", count) for what, count in clients.failures.most_common()]
    for figure in figures:
        print(figure_row(figure, spoilt=failures > 0), flush=True)
    return failures


if __name__ == "__main__":
    main()
