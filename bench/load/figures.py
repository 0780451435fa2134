"""What a scenario found, and the table that shows it."""

import math
import os
import platform
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    unit: str = ""
    at_most: float | None = None


def percentile_ms(seconds: Iterable[float], percent: float) -> float:
    """By nearest rank, so that it is a time that was really seen."""
    ordered = sorted(seconds)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1] * 1000 if ordered else math.nan


def hardware() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"{next(models, platform.machine())}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}; load average {psutil.getloadavg()[0]:.1f} beforehand"
    )


def row(measure: str, figure: str = "", target: str = "", verdict: str = "") -> str:
    return f"{measure:<68}{figure:>14}{target:>14}  {verdict}".rstrip()


def figure_row(figure: Figure, *, spoilt: bool) -> str:
    """No target is met by a run in which something failed: the server did less than was asked."""
    shown = _with_unit(figure.value, figure.unit)
    if figure.at_most is None:
        return row(f"  {figure.measure}", shown)
    verdict = "met" if figure.value <= figure.at_most and not spoilt else "MISSED"
    return row(f"  {figure.measure}", shown, _with_unit(figure.at_most, figure.unit), verdict)


def _with_unit(value: float, unit: str) -> str:
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".strip()
