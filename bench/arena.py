"""How long the arena takes over a class of starters: `python -m bench.arena [--bots 30]`."""

import csv
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from bench.processes import CHECKOUT
from game.games import GAMES

TARGET_SECONDS = 300  # for 30 bots at 20 games a pair, on two cores


def cpu_seconds() -> float:
    """Of every process that has ended, which takes in the arena's bots."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(game: str, bots: int, games: int, folder: Path) -> bool:
    starter, table, page = CHECKOUT / f"examples/{game}_bot.py", folder / "t.csv", folder / "p.html"
    files = [shutil.copy(starter, folder / f"student{number}.py") for number in range(bots)]
    flags = [f"--game={game}", f"--games={games}", "--seed=1", f"--csv={table}", f"--html={page}"]
    began, cpu_before = time.perf_counter(), cpu_seconds()
    command = [sys.executable, CHECKOUT / "app.py", "arena", *files, *flags]
    subprocess.run(command, check=True, capture_output=True)
    seconds, cpu = time.perf_counter() - began, cpu_seconds() - cpu_before
    rows = list(csv.DictReader(table.read_text().splitlines()))
    played, faults = (sum(int(row[column]) for row in rows) for column in ("played", "faults"))
    click.echo(
        f"{game}: {played // 2} games in {seconds:.1f} s, with {cpu:.1f} s of CPU and"
        f" {faults} faults. The page is {page.stat().st_size / 1e6:.1f} MB."
    )
    return seconds <= TARGET_SECONDS and not faults


@click.command()
@click.option("--game", "chosen", type=click.Choice(list(GAMES)), multiple=True)
@click.option("--bots", type=click.IntRange(min=2), default=30)
@click.option("--games", type=click.IntRange(min=1), default=20, help="For each pair.")
def main(chosen: tuple[str, ...], bots: int, games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        passed = [measure(game, bots, games, Path(folder)) for game in chosen or GAMES]
    if not all(passed):
        raise click.ClickException(f"A run had faults, or took over {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
