"""A class's reports added up, a group of words at a time. This can run off the event loop.

A digest follows wholly from the reports. It is stored only so that a page need not read a year's.
"""

import zlib
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

from msgspec import DecodeError, json, msgpack

from game.desk import kept_reports
from game.desk.model import Digest, KeptReport, Register, ReportCard, StudentTotals, WordTotals
from game.learning.attempts import RESULTS, Attempt
from game.learning.report import Sitting
from game.learning.summary import Cell, cells_of
from game.storage import format

_decode_digest = msgpack.Decoder(Digest).decode
_decode_cells = json.Decoder(dict[str, Cell]).decode


class _Share(NamedTuple):
    """One student's part in one match."""

    card: ReportCard
    kept: KeptReport
    sitting: Sitting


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
    digests: Mapping[int, Digest],
) -> None:
    """Bring digests up to date, from reports that come oldest first. `groups` has the items wanted.

    A student whose own work is as it was keeps their totals, so a deletion or a merge is quick.
    """
    words: dict[int, dict[str, WordTotals]] = {group: {} for group in digests}
    shares: dict[str, list[_Share]] = defaultdict(list)
    for card, data in reports:
        if kept := kept_reports.decode(data):
            for entry in kept.report.words:
                if entry.item in groups:
                    blank = WordTotals(entry, card.list_id, card.language, [0, 0, 0])
                    words[groups[entry.item]][entry.item] = blank
            for student_id, sitting in kept_reports.counted(kept, members):
                shares[student_id].append(_Share(card, kept, sitting))
    # A student at a time, so that a class's attempts are never all in memory.
    students: dict[int, dict[str, StudentTotals]] = {group: {} for group in digests}
    for student_id, theirs in shares.items():
        outdated = {}
        for group, source in _sources(theirs, digests).items():
            totals = digests[group].students.get(student_id)
            if not totals or totals.source != source:
                totals = outdated[group] = StudentTotals(source=source)
            students[group][student_id] = totals
        _count_student(theirs, groups, outdated)
    for group, digest in digests.items():
        digest.words, digest.students = words[group], students[group]
        _count_words(digest)


def decode(data: bytes | None) -> Digest:
    """One that cannot be read is made again."""
    try:
        return _decode_digest(data) if data else Digest()
    except (DecodeError, UnicodeError):
        return Digest()


def only_of(register: Register, data: bytes | None) -> bytes | None:
    """A stored digest, with nothing left in it but the totals of those who are on the roster."""
    students = {id_: x for id_, x in decode(data).students.items() if id_ in register.students}
    return format.encode(Digest(students=students)) if students else None


def _sources(theirs: Iterable[_Share], wanted: Container[int]) -> dict[int, bytes]:
    """By group: a hash of all that one student's totals follow from."""
    checksums: dict[int, list[int]] = defaultdict(lambda: [format.VERSION])
    for card, kept, sitting in theirs:
        report, work = kept.report, kept.work[sitting.client_id]
        facts = format.encode([report.id, card.groups, sitting.points, report.marking, work])
        for group in card.groups:
            if group in wanted:
                checksums[group].append(zlib.crc32(facts))
    return {group: sha256(format.encode(each)).digest()[:16] for group, each in checksums.items()}


def _count_student(
    theirs: Iterable[_Share], groups: Mapping[str, int], totals: Mapping[int, StudentTotals]
) -> None:
    """Fill in empty totals, which are by group."""
    by_match: dict[str, list[Attempt]] = defaultdict(list)
    for card, kept, sitting in theirs:
        if totals.keys().isdisjoint(card.groups):
            continue
        attempts = kept_reports.marked_attempts(kept, sitting)
        by_match[kept.report.id] += [
            each for each in attempts if groups.get(each.item) in totals and each.counts
        ]
        if card.groups[0] in totals:
            totals[card.groups[0]].points += sitting.points
    _count_first_tries(by_match, groups, totals)
    grouped: dict[int, dict[str, Cell]] = defaultdict(dict)
    for item, cell in cells_of(chain.from_iterable(by_match.values())).items():
        grouped[groups[item]][item] = cell
    for group, cells in grouped.items():
        total = totals[group]
        total.seen, total.known = len(cells), sum(each.last == "knew" for each in cells.values())
        total.cells = zlib.compress(json.encode(cells), 1)


def _count_first_tries(
    by_match: Mapping[str, list[Attempt]],
    groups: Mapping[str, int],
    totals: Mapping[int, StudentTotals],
) -> None:
    for report_id, attempts in by_match.items():
        attempts.sort(key=lambda each: each.at)
        for item, result in {each.item: each.result for each in reversed(attempts)}.items():
            first_tries = totals[groups[item]].first_tries
            knew, tried = first_tries.get(report_id, (0, 0))
            first_tries[report_id] = knew + (result == "knew"), tried + 1


def _count_words(digest: Digest) -> None:
    for theirs in digest.students.values():
        cells = _decode_cells(zlib.decompress(theirs.cells)) if theirs.seen else {}
        for item, cell in cells.items():
            word = digest.words[item]
            word.firsts[RESULTS.index(cell.first)] += 1
            word.known += cell.last == "knew"
