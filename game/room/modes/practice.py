"""Students work alone, whenever they like, on the words that they most need. It needs no host."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from game.board import rounds
from game.board.model import Board
from game.learning.attempts import Attempt
from game.phrases import translatable
from game.room import dealing, matches, reporting
from game.room.change import Change
from game.room.mode import Ending
from game.room.model import Results, Room
from game.room.modes import scheduling
from game.room.modes.separate import OwnBoards, as_solo, owner_of
from game.room.people import Seat, Viewer
from game.rules.setting import Setting

DAY_SECONDS = 24 * 60 * 60
REPORT_KEPT_SECONDS = 7 * DAY_SECONDS  # after it closes, which it may do with nobody there
DELIVER_WITHIN_SECONDS = 60
MOST_ATTEMPTS_A_WORD = 30  # beyond the first, older ones are let go


@dataclass
class Progress:
    known: int = 0  # at the last attempt
    learning: int = 0
    sets: int = 0  # finished
    set_from: int = 0  # where the current set's attempts begin


@dataclass
class Practice(OwnBoards):
    title = translatable("Practice")
    blurb = translatable("Alone, at any time, for days.")
    settings = (Setting("days", translatable("Days"), "number", 7, low=1, high=90),)
    ignores = (
        "teams",
        "turn_seconds",
        "break_seconds",
        "load_seconds",
        "bot_delay_ms",
        "close_door",
    )
    class_only = True
    starts_together = False
    uses_pins = True

    closes_at: float = 0
    size: int = 0  # of the list
    progress: dict[str, Progress] = field(default_factory=dict)
    key: str = "practice"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return 0

    def begin(self, change: Change, seats: list[Seat]) -> None:
        room = change.room
        self.closes_at = change.now + room.settings["days"] * DAY_SECONDS
        self.draw_deck(change, room.replay or list(dealing.FromList(change).entries()))
        self.size = len(change.words("deck"))

    def next_round(self, change: Change, seat: Seat) -> None:
        board = change.require_own_board(seat)
        if not board.over or board.pause:
            super().next_round(change, seat)
            return
        change.open_room()
        game = as_solo(board.game)
        game.attempts = _without_oldest(game.attempts)
        board.game, board.over = game.dealt(self._choose_set(change, seat)), False
        self.progress[seat.id].set_from = len(game.attempts)
        change.announce(rounds.start_round(board, change.context(board)), board)

    def settle(self, change: Change) -> None:
        if change.now >= self.closes_at:
            matches.finish(change, "time")
            return
        for seat in change.room.players:
            if seat.connected and not seat.board and not seat.bot:
                self.progress[seat.id] = Progress()
                self.deal_board(change, seat, self._choose_set(change, seat))
        for board in change.boards():
            self.settle_board(change, board)

    def settle_board(self, change: Change, board: Board) -> None:
        if board.take_rounds() and board.over:
            change.open_room()
            seat = change.room.seats[owner_of(board)]
            self.progress[seat.id].sets += 1
            self._take_stock(change, seat)
            reporting.deliver_in(change, DELIVER_WITHIN_SECONDS)

    def deadlines(self, change: Change) -> list[float | None]:
        return [self.closes_at]

    def closes_at_time(self) -> float:
        return self.closes_at

    def kept_until(self) -> float:
        return self.closes_at + REPORT_KEPT_SECONDS

    def forget(self, change: Change, client_id: str) -> None:
        super().forget(change, client_id)
        self.progress.pop(client_id, None)

    def view(self, change: Change, viewer: Viewer, *, exact: bool) -> dict[str, Any]:
        if not change.room.running:
            return {}
        return self.board_view(change, viewer) | self._standings(change, viewer)

    def standings(self, change: Change) -> list[tuple[list[str], dict[str, Any]]]:
        host = change.room.seats[change.room.host or ""]
        return [([host.link], self._standings(change, host))] if host.link else []

    def results(self, change: Change, ending: Ending) -> Results:
        """Nobody is ranked."""
        self.closes_at = min(self.closes_at, change.now)
        seats = change.room.seats
        boards = [board for board in change.boards() if owner_of(board) in seats]
        standings = [self.standing(change, seats[owner_of(b)], b, 1, False) for b in boards]
        return Results(
            standings, missed=reporting.weak_words(reporting.report(change)), decided=False
        )

    def attempts_of(self, change: Change, seat: Seat) -> list[Attempt]:
        attempts = super().attempts_of(change, seat)
        return attempts and attempts[self.progress[seat.id].set_from :]

    def _choose_set(self, change: Change, seat: Seat) -> list[int]:
        history = self._take_stock(change, seat)
        words = [entry.word for entry in change.words("deck")]
        size = change.match.settings["rounds"]
        return scheduling.choose_set(words, history, size, change.now, change.rng)

    def _take_stock(self, change: Change, seat: Seat) -> dict[str, list[Attempt]]:
        """Count what a student knows of the list, and give their attempts by word."""
        history = scheduling.by_word(self._all_attempts(change, seat))
        met = [history[each.word][-1] for each in change.words("deck") if each.word in history]
        progress = self.progress[seat.id]
        progress.known = sum(attempt.result == "knew" for attempt in met)
        progress.learning = len(met) - progress.known
        change.post_standings()
        return history

    def _all_attempts(self, change: Change, seat: Seat) -> list[Attempt]:
        """In a class, also those of other matches, and of a seat that they gave up here."""
        room, match = change.room, change.match
        own = {seat.id}
        attempts: list[Attempt] = []
        if match.desk and seat.student_id:
            own |= {at for at, gone in room.departed.items() if gone.student_id == seat.student_id}
            desks, items = change.facilities.desks, {each.item for each in change.words("deck")}
            attempts = desks.history(match.desk, seat.student_id, items, but_for=match.id).attempts
        boards = (board for board in change.boards() if owner_of(board) in own)
        return attempts + [each for board in boards for each in as_solo(board.game).attempts]

    def _standings(self, change: Change, viewer: Viewer) -> dict[str, Any]:
        """How a student is doing is for them and the instructor, and never for the projector."""
        practice: dict[str, Any] = {"students": [], "practising": len(self.progress)}
        if isinstance(viewer, Seat) and viewer.id in self.progress:
            practice = self._row(viewer.id)
        elif isinstance(viewer, Seat) and viewer.instructor:
            practice["students"] = [
                {"client_id": seat.id, "name": seat.name, **self._row(seat.id)}
                for seat in change.room.players
                if seat.id in self.progress
            ]
        ends_ms = max(0, round((self.closes_at - change.now) * 1000))
        return {"standings": None, "ends_ms": ends_ms, "practice": practice}

    def _row(self, client_id: str) -> dict[str, int]:
        progress = self.progress[client_id]
        return {
            "known": progress.known,
            "learning": progress.learning,
            "unseen": self.size - progress.known - progress.learning,
            "total": self.size,
            "sets": progress.sets,
        }


def _without_oldest(attempts: list[Attempt]) -> list[Attempt]:
    totals = Counter(attempt.item for attempt in attempts)
    seen: Counter[str] = Counter()
    kept = []
    for attempt in attempts:
        seen[attempt.item] += 1
        if (
            seen[attempt.item] == 1
            or totals[attempt.item] - seen[attempt.item] < MOST_ATTEMPTS_A_WORD
        ):
            kept.append(attempt)
    return kept
