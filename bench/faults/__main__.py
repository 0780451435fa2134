"""`python -m bench.faults kills|malformed|soak`. Each exits with 1 if a promise was broken."""

import time
from collections.abc import Callable
from random import Random

import click

from game.transport.engines import Eventlet

_seed_option = click.option("--seed", default=1, help="Picks the moves and the faults.")


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Put a real server on loopback through faults, and check that it loses nothing."""


# Each run is imported when it is chosen: the soak has to patch the standard library first.
@main.command()
@click.option("--count", default=100, type=click.IntRange(min=1), help="How many kills.")
@click.option("--redis", is_flag=True, help="Keep the rooms in a Redis server of the run's own.")
@_seed_option
def kills(count: int, redis: bool, seed: int) -> None:
    """Kill the server under play, again and again."""
    from bench.faults.kills import run

    _judge(lambda: run(count, Random(seed), on_redis=redis))


@main.command()
@click.option("--count", default=100_000, type=click.IntRange(min=1), help="How many commands.")
@_seed_option
def malformed(count: int, seed: int) -> None:
    """Send malformed commands to a server under a memory cap (Linux only)."""
    from bench.faults.malformed import run

    _judge(lambda: run(count, Random(seed)))


@main.command()
@click.option("--count", default=10_000, type=click.IntRange(min=1), help="How many matches.")
@_seed_option
def soak(count: int, seed: int) -> None:
    """Play matches in batches, and let their rooms expire."""
    engine = Eventlet()
    from bench.faults.soak import run

    _judge(lambda: run(count, Random(seed), engine))


def _judge(run: Callable[[], list[str]]) -> None:
    began = time.perf_counter()
    faults = run()
    print(f"Took {time.perf_counter() - began:.0f} s")
    if faults:
        raise click.ClickException("\n".join([f"{len(faults)} fault(s):", *faults[:20]]))


main()
