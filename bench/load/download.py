"""The downloads: their sizes, and how soon the one for Linux answers."""

import shutil
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.load.client import Clients
from bench.load.driving import Plan
from bench.load.figures import Figure
from bench.load.startup import STARTS
from bench.processes import CHECKOUT, HOST, is_healthy, serving
from game.server.arrivals import THIS_SYSTEM
from tools.package.__main__ import build


async def download(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Builds this system's download; the size of each in dist/, and Linux's start to /healthz."""
    archive = build(THIS_SYSTEM)
    for each in sorted((CHECKOUT / "dist").glob("wordroom-*.*[zp]")):
        yield Figure(each.name, each.stat().st_size / 1e6, "MB", 50)
    if sys.platform == "linux":
        seconds = median(_first_start(archive) for _ in range(STARTS))
        yield Figure(f"Unpacked afresh, start to /healthz, median of {STARTS}", seconds, "s", 3)


def _first_start(archive: Path) -> float:
    with TemporaryDirectory() as unpacked:
        shutil.unpack_archive(archive, unpacked, filter="data")

        def command(port: int, folder: Path) -> list[str]:
            place = ["--host", HOST, "--port", str(port), "--data-dir", str(folder / "data")]
            return [f"{unpacked}/Wordroom/Wordroom", *place]

        with serving(command, is_healthy) as server:
            return server.startup_seconds
