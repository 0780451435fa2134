"""A league's standings: for the terminal, for a spreadsheet, and as a page."""

import csv
import io
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from game.arena.league import Standing
from game.paths import STATIC, TEMPLATES

_COUNTS = ("played", "won", "drawn", "lost", "faults")
_MISTAKES_TOLD = 3  # of each bot, in the terminal
_MISSES_A_GAMES_FIELD = re.compile(r"KeyError: '(fragment|blanks|guessed)'")
_FONT = STATIC / "vendor/figtree/figtree-latin-wght-normal.woff2"


@dataclass(frozen=True)
class Results:
    game: str  # its title
    games: int  # for each pair
    seed: int
    standings: list[Standing]


def as_text(results: Results) -> str:
    rows = [["Rank", "Bot", "Score", "95% interval", *map(str.capitalize, _COUNTS)]]
    for each in results.standings:
        figures = [percent(each.score), span(each.interval), *map(str, _counts(each))]
        rows.append([str(each.rank), each.name, *figures])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(f"{{:{'<' if at == 1 else '>'}{wide}}}" for at, wide in enumerate(widths))
    table = [layout.format(*row) for row in rows]
    faults = list(_fault_lines(results))
    return "\n".join([*table, "", "Games lost by a fault:", *faults] if faults else table)


def as_csv(results: Results) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(["rank", "name", *_COUNTS])
    for each in results.standings:
        # A spreadsheet would run `=1`, and also `a;=1` where it splits on semicolons.
        name = f"'{each.name}" if each.name[0] in "=+-@" else each.name
        rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if ";" in name else csv.QUOTE_MINIMAL)
        rows.writerow([each.rank, name, *_counts(each)])
    # Excel reads UTF-8 only after a byte order mark, which trips up scripts.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def as_html(results: Results) -> bytes:
    templates = Environment(
        loader=FileSystemLoader([TEMPLATES / "arena", STATIC / "css"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": percent, "span": span}
    font = b64encode(_FONT.read_bytes()).decode()
    return templates.get_template("results.html").render(vars(results), font=font).encode()


def percent(share: float) -> str:
    return f"{share:.1%}"


def span(interval: tuple[float, float]) -> str:
    return " to ".join(map(percent, interval))


def _counts(standing: Standing) -> list[int]:
    return [getattr(standing, count) for count in _COUNTS]


def _fault_lines(results: Results) -> Iterator[str]:
    for each in results.standings:
        for mistake, games in each.mistakes.most_common(_MISTAKES_TOLD):
            yield f"  {each.name} lost {games}: {mistake}"
        if (more := len(each.mistakes) - _MISTAKES_TOLD) > 0:
            yield f"  {each.name} has {more} more, which --html shows."
        if any(map(_MISSES_A_GAMES_FIELD.search, each.mistakes)):
            yield f"  {each.name} may be written for another game than {results.game}: see --game."
