"""Students work alone, whenever they like, on the words that they most need. It needs no host."""

from dataclasses import dataclass, field, replace
from typing import TypedDict

from game.board import rounds
from game.board.model import Board
from game.learning import days, scheduling
from game.learning.attempts import Attempt, History
from game.learning.standing import is_fresh, standings
from game.phrases import translatable
from game.room import matches, privacy, reporting
from game.room.change import Change
from game.room.mode import Display
from game.room.model import Ending, Results, Room
from game.room.modes.own_boards import (
    DrillReporter,
    OwnBoards,
    drill_on,
    history_of,
    own_attempts,
    owner_of,
    places_for,
)
from game.room.modes.separate import board_fields
from game.room.people import Seat, Viewer
from game.room.state import BoardFields
from game.room.traits import Traits
from game.rules.drills import ASK, MIXED, STAKES, Drill, Ladder, Returns
from game.rules.setting import Setting, rounds_in

DELIVER_WITHIN_SECONDS = 60


@dataclass
class Progress:
    known: int = 0
    learning: int = 0
    sets: int = 0  # finished
    set_from: int = 0  # where the current set's attempts begin
    is_resting: bool = False  # between two sets
    spared: int = 0  # the words of the list that they are not asked


class ProgressView(TypedDict):
    known: int
    learning: int
    unseen: int
    total: int
    sets: int


class StudentProgress(ProgressView):
    client_id: str
    name: str


class ClassProgress(TypedDict):
    students: list[StudentProgress]
    practising: int


class PracticeStandings(TypedDict, total=False):
    standings: None
    ends_ms: int
    practice: ProgressView | ClassProgress


class PracticeFields(BoardFields, PracticeStandings):
    pass


class PracticeDisplay(Display):
    """How a student is doing is for them and the instructor, and never for the projector."""

    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> PracticeFields:
        if not change.room.running:
            return {}
        return {**board_fields(change, viewer), **self._progress(change, viewer)}

    def standings(self, change: Change) -> list[tuple[list[str], PracticeStandings]]:
        host = change.room.seats[change.room.host or ""]
        return [([host.link], self._progress(change, host))] if host.link else []

    def _progress(self, change: Change, viewer: Viewer) -> PracticeStandings:
        mode = Practice.of(change)
        practice: ProgressView | ClassProgress
        if isinstance(viewer, Seat) and viewer.id in mode.progress:
            practice = mode.row(viewer.id)
        else:
            students: list[StudentProgress] = [
                {"client_id": seat.id, "name": seat.name, **mode.row(seat.id)}
                for seat in (change.room.players if privacy.sees_all(change.room, viewer) else ())
                if seat.id in mode.progress
            ]
            practice = {"students": students, "practising": len(mode.progress)}
        ends_ms = max(0, round(((change.match.closes_at or 0) - change.now) * 1000))
        return {"standings": None, "ends_ms": ends_ms, "practice": practice}


class PracticeReporter(DrillReporter):
    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        """The current set. Looking at it hours later is being shown its words again."""
        if not seat.board:
            return []
        drill = drill_on(change.board(seat.board))
        attempts = drill.attempts[Practice.of(change).progress[seat.id].set_from :]
        for item, standing in standings(attempts).items() if change.room.running else ():
            if standing.last != "knew" and not is_fresh(drill.shown.get(item, 0), change.now):
                drill.shown[item] = change.now
                change.refresh()
        return attempts

    def forget(self, change: Change, client_id: str) -> None:
        super().forget(change, client_id)
        Practice.of(change).progress.pop(client_id, None)
        Practice.of(change).owed.pop(client_id, None)


@dataclass
class Practice(OwnBoards):
    traits = Traits(
        translatable("Practice"),
        translatable("Alone, at any time, for days."),
        (
            replace(ASK, options=tuple(each for each in ASK.options if each[0] != STAKES)),
            Setting("days", translatable("Days"), "number", 7, low=1, high=90),
        ),
        ignores=(
            "teams",
            "turn_seconds",
            "break_seconds",
            "load_seconds",
            "bot_delay_ms",
            "close_door",
        ),
        fresh_settings={},
        class_only=True,
        has_drills=True,
        is_homework=True,
    )
    display, reporter = PracticeDisplay(), PracticeReporter()

    size: int = 0  # of the list
    progress: dict[str, Progress] = field(default_factory=dict)
    # The places of what each got wrong in a test: by seat, or by student if it was sat elsewhere.
    owed: dict[str, list[int]] = field(default_factory=dict)
    key: str = "practice"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return 0

    def begin(self, change: Change, seats: list[Seat]) -> None:
        settings = change.match.settings
        change.match.closes_at = days.end_of_day(
            change.now, settings["days"], settings["time_zone"]
        )
        self.draw_deck(change, change.room.replay or list(change.listed()))
        self.size = len(change.words("deck"))

    def next_round(self, change: Change, seat: Seat, sent: object) -> None:
        board = change.require_own_board(seat)
        if not board.over or board.pause:
            super().next_round(change, seat, sent)
            return
        board.game, board.over = self._next_set(change, seat), False
        change.announce(rounds.start_round(board, change.context(board)), board)

    def settle_board(self, change: Change, board: Board) -> bool:
        """Another room may be about to ask the same words, so the desk is not left waiting."""
        is_unreported = change.match.desk is not None and change.match.deliver_at is None
        return super().settle_board(change, board) and (board.over or is_unreported)

    def settle(self, change: Change) -> None:
        if change.now >= (change.match.closes_at or 0):
            matches.finish(change, "time")
            return
        for newcomer in self.without_boards(change):
            if not newcomer.bot:
                self.progress[newcomer.id] = Progress()
                self.deal_board(change, newcomer, self._next_set(change, newcomer))
        for board in change.boards():
            self.settle_board(change, board)
            seat, progress = change.room.seats.get(owner_of(board)), self.progress[owner_of(board)]
            if seat and board.over and not progress.is_resting:
                progress.sets, progress.is_resting = progress.sets + 1, True
                self._take_stock(change, seat, history_of(change, seat))
        if change.has_told("round_end"):
            reporting.deliver_in(change, DELIVER_WITHIN_SECONDS)

    def deadlines(self, change: Change) -> list[float | None]:
        return [change.match.closes_at]

    def results(self, change: Change, ending: Ending) -> Results:
        """Nobody is ranked."""
        match, seats = change.match, change.room.seats
        match.closes_at = min(match.closes_at or 0, change.now)
        boards = [board for board in change.boards() if owner_of(board) in seats]
        rows = [self.standing(seats[owner_of(board)], board, 1, False) for board in boards]
        return Results(rows, missed=reporting.weak_words(reporting.report(change)), decided=False)

    def row(self, client_id: str) -> ProgressView:
        progress = self.progress[client_id]
        total = self.size - progress.spared
        return {
            "known": progress.known,
            "learning": progress.learning,
            "unseen": total - progress.known - progress.learning,
            "total": total,
            "sets": progress.sets,
        }

    def _next_set(self, change: Change, seat: Seat) -> Drill:
        settings, progress = change.match.settings, self.progress[seat.id]
        history, own = history_of(change, seat), own_attempts(change, seat)
        attempts = self._take_stock(change, seat, history)
        missed = {each.item for each in own[progress.set_from :] if each.result == "missed"}
        deck, places = change.words("deck"), places_for(change, seat)
        items = [deck[place].item for place in places]
        now = days.moment(change.now, settings["time_zone"])
        size = rounds_in(settings)
        order = self._take_owed(seat, size) or [
            places[at]
            for at in scheduling.choose_set(items, attempts, missed, size, now, change.rng)
        ]
        kind = Ladder if settings["ask"] == MIXED else Returns
        drill = self.new_drill(change, seat, kind, order, history)
        drill.attempts, drill.may_send_word = own, True
        progress.set_from, progress.is_resting = len(own), False
        return drill

    def _take_owed(self, seat: Seat, most: int) -> list[int]:
        """They give a mark away, so a name alone is not asked them."""
        whose = seat.student_id if seat.signed_in and seat.student_id in self.owed else seat.id
        owed = [] if seat.borrowed else self.owed.get(whose or "", [])
        taken, owed[:] = owed[:most], owed[most:]
        return taken

    def _take_stock(self, change: Change, seat: Seat, history: History) -> list[Attempt]:
        """Count what a student knows of the list, and give the attempts that it goes by."""
        attempts = history.attempts if seat.signed_in else own_attempts(change, seat)
        deck, places = change.words("deck"), places_for(change, seat)
        asked = {deck[place].item for place in places}
        stands = standings(each for each in attempts if each.counts and each.item in asked).values()
        progress = self.progress[seat.id]
        progress.spared = len(deck) - len(places)
        progress.known = sum(each.last == "knew" for each in stands)
        progress.learning = len(stands) - progress.known
        change.post_standings()
        return attempts
