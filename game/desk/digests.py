"""A class's reports added up, a group of words at a time. This can run off the event loop.

A digest follows wholly from the reports. It is stored only so that a page need not read a year's.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import sha256

from msgspec import json

from game.desk import kept_reports
from game.desk.model import Digest, KeptReport, Register, ReportCard, StudentTotals, WordTotals
from game.learning.attempts import RESULTS, Attempt
from game.learning.report import Sitting
from game.learning.summary import Cell, cells_of
from game.storage import format


def has_a_part(card: ReportCard) -> bool:
    """A match of nothing but puzzles, or letters alone, has none in a class's progress."""
    return card.counting > 0 or card.attempts == 0 < card.sittings


def roster_mark(register: Register) -> bytes:
    """Changes with whatever, in a roster, changes whose an attempt is."""
    merged = sorted((id_, each.merged_ids) for id_, each in register.students.items())
    return sha256(format.encode([[x for x in merged if x[1]], register.deleted_ids])).digest()


def source_of(cards: Iterable[tuple[str, ReportCard]], roster_mark: bytes) -> bytes:
    """Two digests of one group are the same if this is."""
    checksums = sorted((report_id, card.checksum) for report_id, card in cards)
    return sha256(format.encode([format.VERSION, roster_mark, checksums])).digest()[:16]


def add_up(
    reports: Iterable[tuple[ReportCard, bytes | None]],
    members: Mapping[str, str],
    groups: Mapping[str, int],
    digests: dict[int, Digest],
) -> None:
    """Fill in empty digests, from reports that come oldest first. `groups` has the items wanted."""
    sittings: dict[str, list[tuple[ReportCard, KeptReport, Sitting]]] = defaultdict(list)
    for card, data in reports:
        if kept := kept_reports.decode(data):
            for entry in kept.report.words:
                if entry.item in groups:
                    words = digests[groups[entry.item]].words
                    words[entry.item] = WordTotals(entry, card.list_id, card.language, [0, 0, 0])
            for student_id, sitting in kept_reports.counted(kept, members):
                sittings[student_id].append((card, kept, sitting))
    # A student at a time, so that a class's attempts are never all in memory.
    for student_id, theirs in sittings.items():
        totals: dict[int, StudentTotals] = defaultdict(StudentTotals)
        by_match: dict[str, list[Attempt]] = defaultdict(list)
        for card, kept, sitting in theirs:
            attempts = kept_reports.marked_attempts(kept, sitting)
            by_match[kept.report.id] += [a for a in attempts if a.item in groups and a.counts]
            if card.groups[0] in digests:
                totals[card.groups[0]].points += sitting.points
        _count_first_tries(by_match, groups, totals)
        cells = cells_of([each for attempts in by_match.values() for each in attempts])
        _count_cells(cells, groups, totals, digests)
        for group, total in totals.items():
            digests[group].students[student_id] = total


def _count_first_tries(
    by_match: Mapping[str, list[Attempt]],
    groups: Mapping[str, int],
    totals: dict[int, StudentTotals],
) -> None:
    for report_id, attempts in by_match.items():
        attempts.sort(key=lambda each: each.at)
        for item, result in {each.item: each.result for each in reversed(attempts)}.items():
            first_tries = totals[groups[item]].first_tries
            knew, tried = first_tries.get(report_id, (0, 0))
            first_tries[report_id] = knew + (result == "knew"), tried + 1


def _count_cells(
    cells: Mapping[str, Cell],
    groups: Mapping[str, int],
    totals: dict[int, StudentTotals],
    digests: Mapping[int, Digest],
) -> None:
    grouped: dict[int, dict[str, Cell]] = defaultdict(dict)
    for item, cell in cells.items():
        group = groups[item]
        grouped[group][item] = cell
        word = digests[group].words[item]
        word.firsts[RESULTS.index(cell.first)] += 1
        word.known += cell.last == "knew"
    for group, theirs in grouped.items():
        total = totals[group]
        total.seen, total.known = len(theirs), sum(each.last == "knew" for each in theirs.values())
        total.cells = zlib.compress(json.encode(theirs), 1)
