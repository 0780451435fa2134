"""A match's results as a spreadsheet."""

import csv
import io

from game.room.model import Results

_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def report_csv(results: Results) -> bytes:
    stats = list(results.standings[0].stats) if results.standings else []
    text = io.StringIO()
    csv.writer(text).writerow(["name", "team", "rank", "points", "outcome", *stats])
    # Text is always quoted: where Excel splits on semicolons, `a;=1` would otherwise be a formula.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for each in results.standings:
        name = f"'{each.name}" if each.name.startswith(_STARTS_A_FORMULA) else each.name
        rows.writerow([name, each.team, each.rank, each.points, each.outcome, *each.stats.values()])
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")
