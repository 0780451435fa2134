"""Reports added up: who knew which word. Words are counted by item, and shown by spelling."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from game.learning import marks
from game.learning.attempts import LETTERS, PUZZLE, RESULTS, Attempt, Result
from game.learning.report import Report, Sitting
from game.learning.standing import standings
from game.words.entries import Entry
from game.words.filter import is_rude

Summary = dict[str, Any]

KNOWN_WELL_ENOUGH = 70  # percent of those who met a word
MASK = "•••"  # in place of a rude wrong answer


class Cell(Struct, omit_defaults=True):
    """One student and one word, as a report shows them."""

    first: Result
    last: Result  # where they stand
    tries: int
    wrong: list[str]
    only: str | None = None  # PUZZLE or LETTERS, if they have met it in no way that counts


def summarise(reports: Iterable[Report]) -> Summary:
    """`{words, students, solving}`, from reports that come oldest first.

    Seats with one `student_id` are one row, whose points add up, and whose other fields are the
    newest seat's. A sitting that is not confirmed is left out. A test's rows have its marks.
    """
    entries: dict[str, Entry] = {}
    seats_of: dict[str, list[Sitting]] = {}
    reports = list(reports)
    for report in reports:
        entries |= {entry.item: entry for entry in report.words}
        for seat in report.sittings:
            if seat.confirmed:
                marked = replace(seat, attempts=marks.as_marked(seat.attempts, report.marking))
                seats_of.setdefault(seat.student_id or seat.client_id, []).append(marked)
    labels, firsts, kinds, students = labels_of(entries.values()), Counter[object](), set(), []
    for seats in seats_of.values():
        cells = _best_cells([each for seat in seats for each in seat.attempts])
        firsts.update((item, cell.first) for item, cell in cells.items())
        kinds |= {cell.only for cell in cells.values()}
        newest, points = seats[-1], sum(seat.points for seat in seats)
        who = {"client_id": newest.client_id, "name": newest.name, "team": newest.team}
        attempts = {labels.get(item, item): to_builtins(cell) for item, cell in cells.items()}
        students.append(who | {"points": points, "attempts": attempts} | _mark(reports, seats))
    words = [
        word_row(entry, labels[item], [firsts[item, result] for result in RESULTS], len(students))
        for item, entry in entries.items()
    ]
    solving = PUZZLE in kinds and None not in kinds
    return {"words": hardest_first(words), "students": students, "solving": solving}


def cells_of(attempts: Iterable[Attempt], only: str | None = None) -> dict[str, Cell]:
    """By item."""
    return {
        item: Cell(each.first, each.last, each.tries, printable(each.wrong), only)
        for item, each in standings(attempts).items()
    }


def printable(wrong: Sequence[str]) -> list[str]:
    return [*dict.fromkeys(map(_masked, wrong))] if wrong else []


def labels_of(entries: Iterable[Entry]) -> dict[str, str]:
    """By item: its spelling, with a number after it if an earlier entry is spelled the same."""
    labels: dict[str, str] = {}
    taken: set[str] = set()
    numbers: dict[str, int] = {}
    for entry in sorted(entries, key=lambda each: (each.item != each.word, each.item)):
        label = entry.word
        while label in taken:
            numbers[entry.word] = numbers.get(entry.word, 1) + 1
            label = f"{entry.word} ({numbers[entry.word]})"
        labels[entry.item] = label
        taken.add(label)
    return labels


def word_row(entry: Entry, label: str, firsts: Sequence[int], students: int) -> dict[str, Any]:
    """`firsts` counts each student's first attempt at it, in the order of RESULTS."""
    knew, helped, missed = firsts
    counts = {"knew": knew, "helped": helped, "missed": missed, "unseen": students - sum(firsts)}
    return {"word": label, "clue": entry.clue, **counts}


def hardest_first(words: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(words, key=_ease)


def is_weak(knew: int, met: int) -> bool:
    return knew * 100 < met * KNOWN_WELL_ENOUGH


def tried(counts: dict[str, Any]) -> int:
    return int(counts["knew"] + counts["helped"] + counts["missed"])


def _mark(reports: list[Report], seats: list[Sitting]) -> dict[str, float | None]:
    if len(reports) != 1 or not (marking := reports[0].marking):
        return {}
    mark = marks.mark_of((each for seat in seats for each in seat.attempts), marking.credits())
    return {"mark": mark, "out_of": marks.out_of(seats, len(reports[0].words))}


def _best_cells(attempts: list[Attempt]) -> dict[str, Cell]:
    """Attempts that do not count are shown only for a word that has no others."""
    cells: dict[str, Cell] = {}
    for kind in (LETTERS, PUZZLE):
        cells |= cells_of((each for each in attempts if each.kind == kind), kind)
    return cells | cells_of(each for each in attempts if each.counts)


@lru_cache(maxsize=2**15)  # a year of slips, which many students share
def _masked(text: str) -> str:
    return MASK if is_rude(text) else text


def _ease(word: dict[str, Any]) -> tuple[bool, float, float, int]:
    """The share who knew it, then the share who missed it. Words that nobody met come last."""
    met = tried(word)
    return (False, word["knew"] / met, -word["missed"] / met, -met) if met else (True, 0, 0, 0)
