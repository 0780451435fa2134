"""Marking a test in its room, and releasing the marks."""

from contextlib import suppress
from typing import Any

from game.learning import mark_sheet, marks
from game.learning.mark_sheet import Acceptance
from game.learning.marking import Marking
from game.learning.report import Report
from game.payloads import notice
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import reporting
from game.room.change import Change
from game.room.mode import ModeCommand
from game.room.modes.sitters import Sitters
from game.room.people import Seat


def commands() -> dict[str, ModeCommand]:
    return {
        "marking": ModeCommand(_show, "host", outlasts_match=True),
        "accept": ModeCommand(_accept, "host", outlasts_match=True),
        "release": ModeCommand(_release, "host", outlasts_match=True),
    }


def take_in(change: Change, other: Marking) -> None:
    """From the desk, where the same test may be marked too."""
    marking = Sitters.of(change).marking
    if other.test == marking.test:
        marking.take_in(other.rulings, other.released_at)
        _tell(change)


def on_the_desk(change: Change) -> Report | None:
    """The whole test, with the sittings and rulings of other rooms."""
    with suppress(RefusalError):
        if desk := change.match.desk:
            return change.facilities.desks.kept_test(desk, Sitters.of(change).marking.test)
    return None


def _show(change: Change, host: Seat, sent: object) -> dict[str, Any]:
    return {"marking": mark_sheet.sheet(reporting.report(change))}


def _accept(change: Change, host: Seat, sent: Acceptance) -> dict[str, Any]:
    mark_sheet.accept(reporting.report(change), sent, change.now)
    _tell(change)
    return _show(change, host, sent)


def _release(change: Change, host: Seat, sent: object) -> dict[str, Any]:
    if change.room.running:
        raise RefusalError("wrong_phase", phrase("The test is still being sat."))
    kept = on_the_desk(change)
    if kept and kept.marking:
        Sitters.of(change).marking.take_in(kept.marking.rulings)
    marks.release(reporting.report(change), change.now)
    change.tell(notice("released", phrase("The marks are out"), host.id))
    _tell(change)
    return _show(change, host, sent)


def _tell(change: Change) -> None:
    """Before the release, even a new version would hint to students that marks are changing."""
    reporting.deliver_in(change, 0)
    if Sitters.of(change).marking.released_at:
        change.match.to_replay = reporting.weak_words(reporting.report(change))
        change.refresh()
        change.urgent = True
