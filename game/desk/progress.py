"""A class's grid and trends. Nothing here touches the store, so it can run off the event loop."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from msgspec import Raw, json, to_builtins
from msgspec.structs import replace

from game.desk import kept_reports
from game.desk.history import Totals, list_key
from game.desk.model import KeptReport, Student, StudentTotals, over_limit
from game.learning.report import Sitting
from game.learning.summary import Summary, hardest_first, is_weak, labels_of, summarise, word_row
from game.phrases import phrase
from game.words.entries import Entry

LARGEST_GRID = 600_000  # students times words; its workbook takes half a minute to build
LONGEST_TREND = 30
MOST_HARDEST = 40

_decode_cells = json.Decoder(dict[str, Raw]).decode


def grid(totals: Totals) -> Summary:
    """As `summarise` gives it, but with each student's `attempts` already written as JSON."""
    if len(totals.entries) * len(totals.students) > LARGEST_GRID:
        raise over_limit(phrase("That is too much for one grid. Choose one list."))
    labels, size = labels_of(totals.entries.values()), len(totals.students)
    words = [
        word_row(totals.entries[item], labels[item], word.firsts, size)
        for digest in totals.digests
        for item, word in digest.words.items()
    ]
    respelled = [any(labels[item] != item for item in each.words) for each in totals.digests]
    students = []
    for student_id, student in totals.students.items():
        points, cells = 0, []
        for digest, is_respelled in zip(totals.digests, respelled, strict=True):
            if theirs := digest.students.get(student_id):
                points += theirs.points
                if theirs.seen:
                    cells.append(_cells(theirs, labels if is_respelled else None)[1:-1])
        who = {"client_id": student_id, "name": student.name, "team": None, "points": points}
        students.append(who | {"attempts": Raw(b"{%b}" % b",".join(cells))})
    return {"words": hardest_first(words), "students": students, "solving": False}


def match_report(
    kept: KeptReport,
    students: Mapping[str, Student],
    members: Mapping[str, str],
    entries: Mapping[str, Entry],
) -> Summary:
    """One match's own, which has its puzzles and letters too. Only `entries` are in it."""
    rows = {id_: Sitting(id_, student.name) for id_, student in students.items()}
    for student_id, sitting in kept_reports.counted(kept, members):
        attempts = kept_reports.history_of(kept, sitting).attempts
        rows[student_id].points += sitting.points
        rows[student_id].out_of = sitting.out_of
        rows[student_id].attempts += [each for each in attempts if each.item in entries]
    return summarise([replace(kept.report, words=[*entries.values()], sittings=[*rows.values()])])


def trends(totals: Totals, open_ids: Collection[str], *, in_unit: bool) -> dict[str, Any]:
    """Each match's totals, each student's trend, and the words that the class knows least now."""
    players, knew, tried = Counter[str](), Counter[str](), Counter[str]()
    students = []
    for student_id, student in totals.students.items():
        theirs = [*_totals_of(student_id, totals)]
        first_tries = _first_tries(theirs)
        for report_id, (own_knew, own_tried) in first_tries.items():
            players[report_id] += 1
            knew[report_id] += own_knew
            tried[report_id] += own_tried
        latest = [id_ for id_ in totals.cards if id_ in first_tries][-LONGEST_TREND:]
        trend = [
            {"match": id_, "at": totals.cards[id_].at}
            | dict(zip(("knew", "tried"), first_tries[id_], strict=True))
            for id_ in latest
        ]
        counts = {"known": sum(x.known for x in theirs), "seen": sum(x.seen for x in theirs)}
        students.append({"id": student_id, "name": student.name, **counts, "trend": trend})
    matches = [
        {"id": id_, "at": card.at, "mode": card.mode, "list": list_key(card), "title": card.title}
        | {"open": id_ in open_ids, "students": players[id_]}
        | {"knew": knew[id_], "tried": tried[id_]}
        for id_, card in totals.cards.items()
        if (tried[id_] if in_unit else card.attempts)
    ]
    hardest = _hardest(totals)
    return {"matches": matches, "students": students, "hardest": hardest, "units": totals.units}


def _cells(theirs: StudentTotals, labels: Mapping[str, str] | None) -> bytes:
    by_item = zlib.decompress(theirs.cells)
    if not labels:
        return by_item
    return json.encode({labels[item]: cell for item, cell in _decode_cells(by_item).items()})


def _totals_of(student_id: str, totals: Totals) -> Iterator[StudentTotals]:
    return (each.students[student_id] for each in totals.digests if student_id in each.students)


def _first_tries(theirs: list[StudentTotals]) -> dict[str, tuple[int, int]]:
    found: dict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for total in theirs:
        for report_id, (knew, tried) in total.first_tries.items():
            knew_before, tried_before = found[report_id]
            found[report_id] = knew_before + knew, tried_before + tried
    return found


def _hardest(totals: Totals) -> list[dict[str, Any]]:
    words = (
        (word, seen, totals.entries[item])
        for digest in totals.digests
        for item, word in digest.words.items()
        if is_weak(word.known, seen := sum(word.firsts))
    )
    ranked = sorted(words, key=lambda each: (each[0].known / each[1], -each[1], each[2].word))
    return [
        {**to_builtins(entry), "language": word.language, "known": word.known, "seen": seen}
        for word, seen, entry in ranked[:MOST_HARDEST]
    ]
