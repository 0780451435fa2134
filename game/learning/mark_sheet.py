"""A test as its instructor marks it: each word's wrong answers, and each student's mark."""

from collections import defaultdict
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from game.learning import marks
from game.learning.attempts import Attempt
from game.learning.marking import HalfMarks, Marking, Ruling, same_answer
from game.learning.report import Report, Sitting
from game.learning.summary import MASK, labels_of, printable
from game.phrases import phrase
from game.refusals import invalid
from game.words.entries import Entry
from game.words.text import tidy

_HALVES: dict[float, HalfMarks] = {0: 0, 0.5: 1, 1: 2}
_Text = Annotated[str, Meta(max_length=2000)]


class Acceptance(Struct):
    """The fields of `accept`, in a room and on a desk."""

    word: _Text  # as the sheet has it
    answer: _Text
    credit: float = 1

    def __post_init__(self) -> None:
        if self.credit not in _HALVES:
            raise invalid("credit", phrase("It must be one of {all}.", all=["1", "0.5", "0"]))


class Correction(Struct):
    word: str
    clue: str | None
    kind: str  # of question
    answer: str | None
    credit: float


class OwnMark(Struct):
    mark: float
    out_of: int
    corrections: list[Correction]


class _Script(NamedTuple):
    """One student's answers, from however many seats."""

    who: Sitting
    answers: list[Attempt]
    out_of: int


def sheet(report: Report) -> dict[str, Any]:
    marking, scripts = _marking_of(report), _scripts(report)
    credits, labels = marking.credits(), labels_of(report.words)
    by_item: dict[str, list[Attempt]] = defaultdict(list)
    for script in scripts:
        for attempt in script.answers:
            by_item[attempt.item].append(attempt)
    students = [
        {"client_id": who.client_id, "name": who.name, "out_of": out_of}
        | {"mark": marks.mark_of(answers, credits)}
        for who, answers, out_of in scripts
    ]
    return {
        "id": marking.test,
        "at": marking.set_at,
        "title": report.title,
        "list_id": report.list_id,
        "language": report.language,
        "released": marks.is_released(report),
        "out_of": len(report.words),
        "students": students,
        "words": [_word(e, labels[e.item], by_item[e.item], credits) for e in report.words],
    }


def accept(report: Report, sent: Acceptance, now: float) -> None:
    """Only an answer that somebody wrote, so that rulings cannot outgrow the test."""
    marking, word, answer = _marking_of(report), tidy(sent.word), same_answer(tidy(sent.answer))
    item = next((item for item, label in labels_of(report.words).items() if label == word), None)
    if item is None:
        raise invalid("word", phrase("That word is not in this test."))
    attempts = (each for sitting in report.sittings for each in sitting.attempts)
    written = {same_answer(text) for each in attempts if each.item == item for text in each.wrong}
    if answer not in written:
        raise invalid("answer", phrase("Nobody has that as a wrong answer to this word."))
    # It must follow the last ruling, even if the clock does not.
    at = max([now, *(each.at + 0.001 for each in marking.rulings if each.item == item)])
    marking.take_in([Ruling(item, answer, at, _HALVES[sent.credit])])


def own_mark(words: list[Entry], attempts: list[Attempt], marking: Marking) -> OwnMark:
    """For a student who has handed in, and so has an attempt at each of their words."""
    credits, entries = marking.credits(), {entry.item: entry for entry in words}
    corrections = [
        Correction(
            entries[each.item].word,
            entries[each.item].clue,
            each.kind,
            each.wrong[0] if each.wrong else None,
            marks.plain(marks.credit_of(each, credits)),
        )
        for each in marks.standing_answers(attempts)
        if each.verdict != "right"
    ]
    return OwnMark(
        marks.mark_of(attempts, credits) or 0, len({each.item for each in attempts}), corrections
    )


def _marking_of(report: Report) -> Marking:
    assert report.marking, "it is a test's"
    return report.marking


def _scripts(report: Report) -> list[_Script]:
    seats: dict[str, list[Sitting]] = defaultdict(list)
    for sitting in report.sittings:
        seats[sitting.student_id or sitting.client_id].append(sitting)
    return [
        _Script(
            own[-1],
            marks.standing_answers(each for seat in own for each in seat.attempts),
            marks.out_of(own, len(report.words)),
        )
        for own in seats.values()
    ]


def _word(
    entry: Entry, label: str, attempts: list[Attempt], credits: marks.Credits
) -> dict[str, Any]:
    alike: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        if attempt.wrong:
            alike[same_answer(attempt.wrong[0])].append(attempt)
    answers = [_answer(group, credits) for _, group in sorted(alike.items())]
    return {
        "word": label,
        "item": entry.item,
        "clue": entry.clue,
        "right": sum(each.verdict == "right" for each in attempts),
        "blank": sum(each.verdict is None for each in attempts),
        "answers": sorted(answers, key=lambda each: (not each["nearly"], -each["count"])),
    }


def _answer(alike: list[Attempt], credits: marks.Credits) -> dict[str, Any]:
    first = alike[0]
    (shown,) = printable(first.wrong[:1])
    return {
        "answer": shown,
        "count": len(alike),
        "nearly": first.verdict == "nearly",
        "credit": marks.plain(marks.credit_of(first, credits)),
        "masked": shown == MASK,
        "typed": first.kind != "choose",
    }
