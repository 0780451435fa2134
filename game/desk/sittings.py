"""The instructor's decisions about sittings: whose each one is, and whether it is kept."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from game.desk import classes, filing, kept_reports, roster
from game.desk.desk_store import OpenDesk
from game.desk.model import NO_CLASS, Decision, KeptReport, later, not_found
from game.learning.attempts import RESULTS
from game.learning.report import Sitting
from game.learning.standing import standings
from game.phrases import phrase
from game.refusals import invalid
from game.storage.migrations.desks_to_3 import WHOLE_STUDENT


class Filed(NamedTuple):
    """A sitting, as the desk has it."""

    kept: KeptReport
    sitting: Sitting  # without its attempts, and with the `student_id` that its room gave it
    student_id: str | None  # whose it is now. With none, it goes by `sitting.name`.
    confirmed: bool
    contested: bool  # in this match, another device has played under the same name

    @property
    def waiting(self) -> bool:
        return not self.confirmed and self.kept.work[self.sitting.client_id].attempts > 0


def filed_in(kept: KeptReport, members: Mapping[str, str]) -> Iterator[Filed]:
    owners = [(each, kept_reports.owner(kept, each)) for each in kept.report.sittings]
    ours = [(each, members.get(id_ or "")) for each, id_ in owners if not id_ or id_ in members]
    devices = {
        (student_id, each.device or each.client_id)
        for each, student_id in ours
        if student_id and kept.work[each.client_id].attempts
    }
    counts = Counter[str | None](student_id for student_id, _ in devices)
    for sitting, student_id in ours:
        is_confirmed = kept_reports.is_confirmed(kept, sitting)
        yield Filed(kept, sitting, student_id, is_confirmed, counts[student_id] > 1)


def find(opened: OpenDesk, class_id: str, report_id: str, client_id: str) -> Filed:
    members = {} if class_id == NO_CLASS else roster.current_ids(opened.register(class_id))
    for each in filed_in(filing.require(opened, class_id, report_id), members):
        if each.sitting.client_id == client_id:
            return each
    raise not_found(phrase("That work is no longer on this desk."))


def confirm(opened: OpenDesk, class_id: str, report_id: str, client_id: str) -> Filed:
    """Like `move` and `discard`, this returns the sitting as it was before."""
    found = find(opened, class_id, report_id, client_id)
    if not found.student_id:
        raise invalid("student_id", phrase("Choose whose work this is."))
    _decide(opened, class_id, found, found.student_id)
    return found


def confirm_all(opened: OpenDesk, class_id: str, report_id: str) -> list[Filed]:
    """All that wait in one match, but for names that were used from two devices."""
    kept = filing.require(opened, class_id, report_id)
    filed = filed_in(kept, roster.current_ids(classes.use(opened, class_id)))
    clear = [each for each in filed if each.waiting and each.student_id and not each.contested]
    for each in clear:
        _note(kept, each.sitting.client_id, each.student_id, opened.now)
    filing.save(opened, class_id, kept)
    return clear


def move(opened: OpenDesk, class_id: str, report_id: str, client_id: str, student_id: str) -> Filed:
    found = find(opened, class_id, report_id, client_id)
    if student_id not in opened.register(class_id).students:
        raise not_found(phrase("That student is not in this class."))
    _decide(opened, class_id, found, student_id)
    return found


def discard(opened: OpenDesk, class_id: str, report_id: str, client_id: str) -> Filed:
    """For good: nothing more that comes under this sitting's id is kept."""
    found = find(opened, class_id, report_id, client_id)
    _decide(opened, class_id, found, None)
    return found


def describe(filed: Filed, names: Mapping[str, str]) -> dict[str, Any]:
    report, sitting = filed.kept.report, filed.sitting
    attempts = kept_reports.marked_attempts(filed.kept, sitting)
    lasts = Counter(standing.last for standing in standings(attempts).values())
    return {
        "id": sitting.client_id,
        "match": report.id,
        "mode": report.mode,
        "title": report.title,
        "at": attempts[0].at if attempts else report.at,
        "last_at": attempts[-1].at if attempts else report.at,
        "student_id": filed.student_id,
        "name": names.get(filed.student_id or "", sitting.name),
        "confirmed": filed.confirmed,
        "contested": filed.contested,
        "claimed": sitting.claimed,
        "points": sitting.points,
        "attempts": len(attempts),
        **{result: lasts[result] for result in RESULTS},
    }


def _decide(opened: OpenDesk, class_id: str, found: Filed, student_id: str | None) -> None:
    kept, sitting = found.kept, found.sitting
    _note(kept, sitting.client_id, student_id, opened.now)
    attempts = kept_reports.history_of(kept, sitting).attempts
    if sitting.student_id and not all(each.number for each in attempts):
        # Format 2 had these attempts under the student, where an old file still has them.
        _note(kept, WHOLE_STUDENT + sitting.student_id, student_id, opened.now)
    if class_id != NO_CLASS:
        classes.use(opened, class_id)
    filing.save(opened, class_id, kept)


def _note(kept: KeptReport, client_id: str, student_id: str | None, now: float) -> None:
    before = kept.decisions.get(client_id)
    decision = Decision(later(before.at if before else 0, now), student_id)
    kept_reports.take_in_decisions(kept, {client_id: decision})
