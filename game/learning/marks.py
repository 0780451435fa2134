"""A test's marks, which follow from its attempts and the instructor's rulings."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from game.learning.attempts import Attempt, History
from game.learning.marking import Marking, same_answer
from game.learning.report import Report, Sitting

Credits = dict[tuple[str, str], float]


def credit_of(attempt: Attempt, credits: Credits) -> float:
    """A right answer scores 1, even one that the record calls `helped`."""
    if attempt.verdict == "right":
        return 1
    return credits.get((attempt.item, same_answer(attempt.wrong[0])), 0) if attempt.wrong else 0


def standing_answers(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Of a student who has sat a test twice, the later answer to each word. A blank is none."""
    in_order = sorted(attempts, key=attrgetter("at"))
    answers = [each for each in in_order if each.verdict or each.wrong]
    return [*{each.item: each for each in (*in_order, *answers)}.values()]


def mark_of(attempts: Iterable[Attempt], credits: Credits) -> float | None:
    """None for someone who has not sat it."""
    earned = [credit_of(each, credits) for each in standing_answers(attempts)]
    return plain(sum(earned)) if earned else None


def out_of(sittings: Sequence[Sitting], whole: int) -> int:
    """For one student, who may have been given fewer words than the test has."""
    sat = [each for each in sittings if each.attempts]
    answered = {attempt.item for each in sat for attempt in each.attempts}
    return max(len(answered), *(each.out_of or whole for each in sat)) if sat else whole


def plain(number: float) -> float:
    """7, and not 7.0."""
    return int(number) if number == int(number) else number


def as_marked(attempts: list[Attempt], marking: Marking | None) -> list[Attempt]:
    """An answer that has been accepted in full is a right one."""
    if not marking or not marking.rulings:
        return attempts
    credits = marking.credits()
    return [_as_right(each) if credit_of(each, credits) == 1 else each for each in attempts]


def as_told(history: History, sitting: Sitting, marking: Marking | None) -> History:
    """As much of a sitting as its student may be shown, or be asked by."""
    if not marking:
        return history
    if not marking.has_released(sitting.handed_in_at):
        return History()
    attempts = as_marked(history.attempts, marking)
    corrected = (each.item for each in attempts if each.result == "missed")
    return History(attempts, history.shown | dict.fromkeys(corrected, marking.released_at))


def told(report: Report) -> Report:
    """As much of a report as may show on students' screens."""
    sittings = []
    for sitting in report.sittings:
        history = as_told(History(sitting.attempts, sitting.shown), sitting, report.marking)
        sittings.append(replace(sitting, attempts=history.attempts, shown=history.shown))
    return replace(report, sittings=sittings)


def is_released(report: Report) -> bool:
    marking, times = report.marking, [each.handed_in_at for each in report.sittings]
    return bool(marking and marking.released_at and all(map(marking.has_released, _known(times))))


def release(report: Report, now: float) -> None:
    """To all who have handed in, even by a clock that was ahead."""
    assert report.marking, "it is a test's"
    times = _known(each.handed_in_at for each in report.sittings)
    if not is_released(report):
        report.marking.take_in([], max([now, *times]))


def in_its_column(report: Report) -> Report:
    """A late sitting in another room is filed as more of the test's own report."""
    marking = report.marking
    if not marking or marking.test == report.id:
        return report
    sittings = [replace(s, client_id=late_id(report.id, s.client_id)) for s in report.sittings]
    return replace(report, id=marking.test, at=marking.set_at, sittings=sittings)


def late_id(match_id: str, client_id: str) -> str:
    return f"{match_id}-{client_id}"


def _known(times: Iterable[float | None]) -> list[float]:
    return [each for each in times if each is not None]


def _as_right(attempt: Attempt) -> Attempt:
    return replace(attempt, result="helped" if attempt.help else "knew", verdict="right", wrong=[])
