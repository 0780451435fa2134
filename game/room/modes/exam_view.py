"""What is shown and reported of a test. Until the release, only its host learns how it has gone."""

from typing import Literal, NotRequired, TypedDict

from msgspec import Struct

from game.learning import mark_sheet, marks
from game.learning.attempts import Attempt
from game.learning.mark_sheet import OwnMark
from game.learning.marking import Marking
from game.learning.report import Sitting
from game.room.change import Change
from game.room.mode import Display
from game.room.modes.own_boards import DrillReporter, owner_of
from game.room.modes.separate import board_fields
from game.room.modes.sitters import Sitters, is_handed_in, sheet_on
from game.room.people import Seat, Viewer
from game.room.state import BoardFields


class SitterRow(Struct):
    client_id: str
    name: str  # empty for one who was removed, perhaps for the name
    answered: int
    out_of: int
    has_answered: bool  # the word that is being dictated
    is_in: bool
    has_mark: bool
    gone: Literal["left", "removed"] | None
    ends_ms: int | None


class DictatedWord(Struct):
    number: int
    word: str
    sentence: str | None
    audio: str | None
    language: str | None


class ExamView(TypedDict):
    id: str
    pace: Literal["host", "own"]
    sitting: int
    handed_in: int
    # For a student:
    is_in: NotRequired[bool]
    result: NotRequired[OwnMark | None]
    # For the host:
    out_of: NotRequired[int]
    released_at: NotRequired[float | None]
    students: NotRequired[list[SitterRow]]
    dictation: NotRequired[DictatedWord | None]


class ExamProgress(TypedDict):
    ends_ms: int | None
    test: ExamView


class ExamFields(BoardFields, ExamProgress):
    pass


class ExamDisplay(Display):
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> ExamFields:
        return {**board_fields(change, viewer), **_progress(change, viewer)}

    def standings(self, change: Change) -> list[tuple[list[str], ExamProgress]]:
        """A student's own page has no use for how many have handed in."""
        room = change.room
        host = room.seats[room.host or ""]
        events = [([*room.watchers], _progress(change, None))] if room.watchers else []
        return [*events, ([host.link], _progress(change, host))] if host.link else events


class ExamReporter(DrillReporter):
    def marking(self, change: Change) -> Marking:
        return Sitters.of(change).marking

    def sittings(self, change: Change) -> list[Sitting]:
        deck, sittings = change.words("deck"), []
        for board in change.boards():
            sheet = sheet_on(board)
            sitting = Sitting(owner_of(board), "", attempts=sheet.record(deck), shown=sheet.seen)
            sitting.handed_in_at, sitting.out_of = sheet.handed_in_at, sheet.size
            sittings.append(sitting)
        return sittings

    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        return marks.as_marked(_released_to(change, seat), self.marking(change))

    def forget(self, change: Change, client_id: str) -> None:
        super().forget(change, client_id)
        Sitters.of(change).sitters.pop(client_id, None)


def _progress(change: Change, viewer: Viewer) -> ExamProgress:
    exam, ends_ms = Sitters.of(change), None
    test: ExamView = {
        "id": exam.marking.test,
        "pace": "host" if exam.is_dictation else "own",
        "sitting": len(exam.sitters),
        "handed_in": exam.handed_in,
    }
    if isinstance(viewer, Seat) and viewer.instructor:
        test["out_of"] = len(change.words("deck"))
        test["released_at"] = exam.marking.released_at or None
        test["students"], test["dictation"] = _sitter_rows(change), _dictated_word(change)
    elif isinstance(viewer, Seat):
        test["is_in"] = viewer.board is not None and is_handed_in(change.board(viewer.board))
        test["result"] = _own_mark(change, viewer)
        if viewer.board and not test["is_in"]:
            ends_ms = exam.ends_ms(change, viewer.id)
    return {"ends_ms": ends_ms, "test": test}


def _sitter_rows(change: Change) -> list[SitterRow]:
    exam = Sitters.of(change)
    return [
        SitterRow(
            owner_of(board),
            change.name_of(owner_of(board)) or "",
            answered=len(sheet_on(board).answers),
            out_of=sheet_on(board).size,
            has_answered=exam.number in sheet_on(board).answers,
            is_in=is_handed_in(board),
            has_mark=exam.marking.has_released(sheet_on(board).handed_in_at),
            gone=_how_gone(change, owner_of(board)),
            ends_ms=None if is_handed_in(board) else exam.ends_ms(change, owner_of(board)),
        )
        for board in (change.boards() if change.room.running else ())
    ]


def _how_gone(change: Change, client_id: str) -> Literal["left", "removed"] | None:
    if client_id in change.room.seats:
        return None
    return "left" if change.room.may_play_on(client_id) else "removed"


def _dictated_word(change: Change) -> DictatedWord | None:
    exam = Sitters.of(change)
    if not (exam.is_dictation and exam.keys and change.room.running):
        return None
    entry, language = change.words("deck")[exam.number - 1], exam.keys.language.tag
    return DictatedWord(exam.number, entry.word, entry.sentence, entry.audio, language)


def _own_mark(change: Change, seat: Seat) -> OwnMark | None:
    attempts, marking = _released_to(change, seat), Sitters.of(change).marking
    return mark_sheet.own_mark(change.words("deck"), attempts, marking) if attempts else None


def _released_to(change: Change, seat: Seat) -> list[Attempt]:
    """To the seat that sat it, or to its student once they have proved who they are."""
    exam = Sitters.of(change)
    if not exam.marking.released_at or seat.id not in exam.sitters or seat.borrowed:
        return []
    if seat.board:
        own = [change.board(seat.board)]
    else:
        own = [each for each in change.boards() if owner_of(each) == seat.id and seat.signed_in]
    sheets = [sheet_on(board) for board in own]
    released = [each for each in sheets if exam.marking.has_released(each.handed_in_at)]
    return released[0].record(change.words("deck")) if released else []
