"""A report as a desk keeps it, and the union of two copies of one. Nothing here reads the store."""

import logging
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from msgspec import DecodeError, msgpack
from msgspec.structs import replace

from game.desk.model import Decision, KeptReport, Work
from game.learning import marks
from game.learning.attempts import Attempt, History
from game.learning.marking import Marking
from game.learning.report import Report, Sitting
from game.storage import format
from game.storage.migrations.desks_to_3 import WHOLE_STUDENT
from game.words.entries import Entry

log = logging.getLogger(__name__)

_decode_report = msgpack.Decoder(KeptReport).decode
_decode_history = msgpack.Decoder(History).decode
_QUICKLY = 1  # zlib's level. Higher ones take twice as long, to save a twentieth.


def decode(data: bytes | None) -> KeptReport | None:
    """A damaged one reads as missing, so that it costs its class no other report."""
    try:
        return _decode_report(data) if data else None
    except (DecodeError, UnicodeError):
        log.error("A report on a desk is damaged, and is left out.")
        return None


def history_of(kept: KeptReport, sitting: Sitting) -> History:
    try:
        return _decode_history(zlib.decompress(kept.work[sitting.client_id].data))
    except (zlib.error, DecodeError, UnicodeError):
        log.error("A sitting on a desk is damaged, and is left out.")
        return History()


def marked_attempts(kept: KeptReport, sitting: Sitting) -> list[Attempt]:
    """With the answers that have been accepted as right ones."""
    return marks.as_marked(history_of(kept, sitting).attempts, kept.report.marking)


def owner(kept: KeptReport, sitting: Sitting) -> str | None:
    """The id that it is filed under, which may since have been merged into another."""
    decision = kept.decisions.get(sitting.client_id)
    return decision.student_id if decision else sitting.student_id


def is_confirmed(kept: KeptReport, sitting: Sitting) -> bool:
    return sitting.client_id in kept.decisions or bool(sitting.confirmed and sitting.student_id)


def counted(kept: KeptReport, members: Mapping[str, str]) -> Iterator[tuple[str, Sitting]]:
    """The confirmed sittings, each with its student's id now. `members` is `current_ids`."""
    for sitting in kept.report.sittings:
        student_id = members.get(owner(kept, sitting) or "")
        if student_id and is_confirmed(kept, sitting):
            yield student_id, sitting


def whole(kept: KeptReport) -> Report:
    """With its attempts."""
    sittings = kept.report.sittings
    return replace(
        kept.report,
        sittings=[replace(each, attempts=history_of(kept, each).attempts) for each in sittings],
    )


def take_in(kept: KeptReport, copy: Report, revised_at: float) -> None:
    """Add what another copy has. Where the two disagree, the one revised later is right."""
    is_newer = revised_at > kept.revised_at
    words = {entry.item: entry for entry in kept.report.words}
    words |= {each.item: each for each in copy.words if is_newer or each.item not in words}
    sittings = {sitting.client_id: sitting for sitting in kept.report.sittings}
    for sitting in copy.sittings:
        known = sittings.get(sitting.client_id)
        _take_in_work(kept, known, sitting, is_newer=is_newer)
        if is_newer or not known:
            sittings[sitting.client_id] = replace(sitting, attempts=[], shown={})
        unlisted = {attempt.item for attempt in sitting.attempts} - words.keys()
        words |= {item: Entry(item) for item in sorted(unlisted)}
    in_order = [sittings[client_id] for client_id in sorted(sittings)]
    newest = copy if is_newer else kept.report
    marking = _joined(newest.marking, (kept.report if is_newer else copy).marking)
    kept.report = replace(newest, words=[*words.values()], sittings=in_order, marking=marking)
    kept.revised_at = max(kept.revised_at, revised_at)


def take_in_decisions(kept: KeptReport, decisions: Mapping[str, Decision]) -> None:
    """The latest holds, but nothing undoes a discard: what was discarded is gone."""
    for client_id, theirs in decisions.items():
        kept.decisions[client_id] = max(
            kept.decisions.get(client_id, theirs),
            theirs,
            key=lambda each: (each.student_id is None, each.at, each.student_id),
        )


def keep_only(kept: KeptReport, sittings: Iterable[Sitting]) -> None:
    kept.report.sittings = list(sittings)
    kept.work = {each.client_id: kept.work[each.client_id] for each in kept.report.sittings}


def drop_doubles(kept: KeptReport, members: Mapping[str, str]) -> None:
    """Format 2 kept a student's seats as one sitting, in whole seconds. A room that was open then
    delivers the same attempts again, seat by seat, and those take their place.
    """
    began, rest = kept.report.at, []
    seats = [each for each in kept.report.sittings if not each.client_id.startswith(WHOLE_STUDENT)]
    for old in kept.report.sittings:
        if not old.client_id.startswith(WHOLE_STUDENT):
            rest.append(old)
            continue
        student_id = members.get(old.student_id or "")
        theirs = [each for each in seats if members.get(each.student_id or "") == student_id]
        if not (student_id and theirs):
            rest.append(old)
            continue
        again = (each for seat in theirs for each in history_of(kept, seat).attempts)
        doubled = {_to_the_second(each, began) for each in again}
        attempts = history_of(kept, old).attempts
        if only_here := [each for each in attempts if _to_the_second(each, began) not in doubled]:
            kept.work[old.client_id] = _packed(History(only_here))
            rest.append(replace(old, points=0))
    keep_only(kept, rest)


def _joined(newer: Marking | None, older: Marking | None) -> Marking | None:
    if not (newer and older):
        return newer or older
    both = replace(newer)
    both.take_in(older.rulings, older.released_at)
    return both


def _to_the_second(attempt: Attempt, began: float) -> tuple[str, str, int]:
    return attempt.item, attempt.result, int(attempt.at - began)


def _take_in_work(kept: KeptReport, known: Sitting | None, new: Sitting, *, is_newer: bool) -> None:
    history = History(new.attempts, new.shown)
    if known:
        if format.encode(history) == _unpacked(kept.work[new.client_id]):
            return  # as for most of a practice's students, at most of its deliveries
        stored = history_of(kept, known)
        history = _union(history, stored) if is_newer else _union(stored, history)
        if history == stored:
            return
    kept.work[new.client_id] = _packed(history)


def _union(newer: History, older: History) -> History:
    attempts = _by_id(newer.attempts)
    attempts |= {id_: each for id_, each in _by_id(older.attempts).items() if id_ not in attempts}
    in_order = sorted(attempts.values(), key=attrgetter("number", "at"))
    return History(in_order, older.shown | newer.shown)


def _by_id(attempts: list[Attempt]) -> dict[object, Attempt]:
    """Earlier releases numbered none, so those go by what they say, and how often."""
    found: dict[object, Attempt] = {each.number: each for each in attempts if each.number}
    repeats = Counter[object]()
    for each in attempts:
        if not each.number:
            said = each.item, each.result, each.at
            repeats[said] += 1
            found[said, repeats[said]] = each
    return found


def _packed(history: History) -> Work:
    counting = sum(attempt.counts for attempt in history.attempts)
    return Work(len(history.attempts), counting, zlib.compress(format.encode(history), _QUICKLY))


def _unpacked(work: Work) -> bytes:
    try:
        return zlib.decompress(work.data)
    except zlib.error:
        return b""
