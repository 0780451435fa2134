"""Who knew which word in the room's match, for its host, for each student, and for the desk."""

from collections import Counter, defaultdict
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from game.learning import marks
from game.learning.attempts import LETTERS, PUZZLE, Attempt, History
from game.learning.report import Report, Sitting
from game.learning.standing import freshly_shown, is_fresh, standings
from game.learning.summary import is_weak
from game.room.change import Change
from game.room.mode import Mode
from game.room.model import Match, Showing
from game.room.people import Seat
from game.words.entries import Entry


def report(change: Change) -> Report:
    room, match, reporter = change.room, change.match, Mode.of(change).reporter
    sittings, everyones = [], reporter.sittings(change)
    taking_part = {each.client_id for each in everyones}
    replaced = {id_ for id_, who in room.departed.items() if who.replaced_by in taking_part}
    for sitting in everyones:
        seat = room.seats.get(sitting.client_id)
        known = seat or room.departed.get(sitting.client_id)
        if known and not known.bot and (seat or sitting.attempts):
            sitting.name, sitting.student_id = known.name, known.student_id
            sitting.claimed, sitting.device = known.claimed, known.device
            is_unproven = known.student_id and not known.signed_in
            is_doubted = sitting.client_id in replaced or match.mode.traits.is_homework
            sitting.confirmed = not (is_unproven and is_doubted)
            sittings.append(sitting)
    label, language = match.word_list, match.settings.get("language")
    return Report(
        match.id,
        match.mode.key,
        match.began_at,
        label.id,
        label.title,
        None if language == "auto" else language,
        reporter.words(change),
        sittings,
        reporter.marking(change),
        match.terms,
    )


def report_for(change: Change, host: Seat) -> Report:
    """A host who plays must not learn a word before meeting it."""
    whole = report(change)
    whole.sittings = [each for each in whole.sittings if each.confirmed]
    if change.room.running and not host.instructor:
        met = {attempt.item for attempt in Mode.of(change).reporter.review(change, host)}
        whole.words = [entry for entry in whole.words if entry.item in met]
        for sitting in whole.sittings:
            sitting.attempts = [each for each in sitting.attempts if each.item in met]
    return whole


def detached(of: Report) -> Report:
    """A copy, to be read while the room goes on changing."""
    return msgpack.decode(msgpack.encode(of), type=Report)


def review(change: Change, seat: Seat) -> list[dict[str, Any]]:
    """A player's own finished attempts, word by word."""
    reporter = Mode.of(change).reporter if change.room.match else None
    if not reporter or not (attempts := reporter.review(change, seat)):
        return []
    entries = {each.item: each for each in reporter.words(change)}
    puzzles = {each.item for each in attempts if each.kind == PUZZLE}
    return [
        {
            "word": entries[item].word,
            "clue": entries[item].clue,
            "note": entries[item].note,
            "first": standing.first,
            "last": standing.last,
            "puzzle": item in puzzles,
            "tries": standing.tries,
            "wrong": standing.wrong,
        }
        for item, standing in standings(attempts).items()
    ]


def weak_words(of: Report, *, is_shared: bool = False) -> list[Entry]:
    """On a board that is shared, letters alone show nothing of who knows a word."""
    met: Counter[str] = Counter()
    knew: Counter[str] = Counter()
    for sitting in marks.told(of).sittings:
        attempts = [
            each
            for each in (sitting.attempts if sitting.confirmed else ())
            if each.kind != LETTERS and not (is_shared and each.kind and not each.verdict)
        ]
        for item, standing in standings(attempts).items():
            met[item] += 1
            knew[item] += standing.first == "knew"
    return [each for each in of.words if is_weak(knew[each.item], met[each.item])]


def count_known(of: Report) -> dict[str, int]:
    """The words known at the first attempt, by client id. A student may have had several seats."""
    attempts = defaultdict[str, list[Attempt]](list)
    owners = {s.client_id: (s.confirmed and s.student_id) or s.client_id for s in of.sittings}
    for sitting in of.sittings:
        attempts[owners[sitting.client_id]] += sitting.attempts
    return {
        client_id: sum(each.first == "knew" for each in standings(attempts[owner]).values())
        for client_id, owner in owners.items()
    }


def shown_lately(change: Change) -> dict[str, Showing]:
    """What the room's matches so far have shown to whom, for the next one to know."""
    if not change.room.match:
        return {}
    match, found = change.match, dict[str, Showing]()
    reporter = Mode.of(change).reporter
    for sitting in reporter.sittings(change):
        earlier = match.shown_before(sitting.client_id) | _missed_list(match, sitting)
        own = History(sitting.attempts, sitting.shown)
        told = marks.as_told(own, sitting, reporter.marking(change))
        history = History(told.attempts, earlier | told.shown)
        for item, at in freshly_shown(history, change.now).items():
            showing = found.setdefault(item, Showing(at, []))
            showing.at = max(showing.at, at)
            showing.to.append(sitting.client_id)
    return found


def shared_sitting(
    change: Change, client_id: str, attempts: list[Attempt], ended: dict[str, float]
) -> Sitting:
    """For a board that others share, where each round's end, by item, shows everyone its word."""
    before, recorded = change.match.shown_before(client_id), []
    for number, attempt in enumerate(attempts, 1):
        recorded.append(own := replace(attempt, number=number if attempt.kind else 0))
        is_judged_today = own.result == "knew" and own.kind and own.counts
        if is_judged_today and is_fresh(before.get(own.item, 0), own.at):
            own.result, own.help = "helped", "shown"
    met = {attempt.item for attempt in attempts}
    shown = {item: at for item, at in ended.items() if item not in met}
    return Sitting(client_id, "", attempts=recorded, shown=shown)


def deliver_in(change: Change, seconds: float) -> None:
    """The report has grown. The room remembers that until the desk has it."""
    match = change.match
    if match.desk and (match.desk.class_id or change.room.class_room):
        match.deliver_at = min(change.now + seconds, match.deliver_at or float("inf"))


def deliver(change: Change) -> None:
    """Safe to repeat: if this change is never stored, the desk just gets the report again."""
    match = change.room.match
    if match and match.desk and (match.deliver_at is not None or change.room.running):
        whole = report(change)
        if match.is_filed:  # a test may still be marked here
            whole.sittings = []
        change.facilities.desks.deliver(match.desk, marks.in_its_column(whole))
        match.deliver_at = None


def filed_as(change: Change, client_id: str) -> tuple[str, str]:
    """The ids of a seat's report and sitting on the desk, as `marks.in_its_column` gives them."""
    match, marking = change.match, Mode.of(change).reporter.marking(change)
    if marking and marking.test != match.id:
        return marking.test, marks.late_id(match.id, client_id)
    return match.id, client_id


def _missed_list(match: Match, sitting: Sitting) -> dict[str, float]:
    """The results name the words to replay, even to those who never reached them."""
    met = {attempt.item for attempt in sitting.attempts}
    return {each.item: match.ended_at for each in match.to_replay if each.item not in met}
