"""Sitting a test: each word once, at the student's pace or by dictation."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from game.board import rounds
from game.board.model import Board
from game.learning.marking import Marking
from game.payloads import notice
from game.phrases import phrase, translatable
from game.refusals import RefusalError, invalid
from game.room import matches
from game.room.change import Change
from game.room.desk_link import LIST_SETTINGS
from game.room.mode import ModeCommand
from game.room.model import Ending, Results, Room
from game.room.modes import exam_marking, exam_pace
from game.room.modes.exam_view import ExamDisplay, ExamReporter
from game.room.modes.own_boards import history_of, owner_of, places_for, support_of
from game.room.modes.sitters import Sitter, Sitters, is_handed_in, sheet_on
from game.room.modes.timed import AWAY_SECONDS, MINUTES, TICK_SECONDS
from game.room.people import Seat
from game.room.traits import Traits
from game.rules.drills import ASK
from game.rules.drills.answer_sheet import KINDS, AnswerSheet
from game.rules.moves import Text
from game.rules.setting import rounds_in
from game.words.text import tidy

_SHARED_WITH_LATE_SITTINGS = ("ask", "minutes", "clues", *LIST_SETTINGS)


class GoTo(Struct):
    number: int


class Draft(Struct):
    word: Text
    number: int | None = None


class ExtraTime(Struct):
    client_id: Text
    minutes: Annotated[int, Meta(ge=1, le=MINUTES.high)]


@dataclass
class Exam(Sitters):
    traits = Traits(
        translatable("Test"),
        translatable("Each word once, and marks when you release them."),
        (
            replace(ASK, options=tuple(o for o in ASK.options if o[0] in (*KINDS, ASK.default))),
            exam_pace.PACE,
            MINUTES,
        ),
        ignores=("scene", "teams", "turn_seconds", "break_seconds", "bot_delay_ms", "max_strikes"),
        fresh_settings={
            "ask": "type",
            "pace": "auto",
            "rounds": None,
            "minutes": None,
            "clues": True,
            "chat": False,
        },
        class_only=True,
        carries_over=False,
        has_drills=True,
        guards_boards=True,
    )
    display, reporter = ExamDisplay(), ExamReporter()

    in_before: int = 0  # sheets, when it was last opened for those who were absent
    excused: list[str] = field(default_factory=list)  # students who sat it in another room
    key: str = "test"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return 0 if any(not seat.bot for seat in seats) else 1

    @classmethod
    def require_playable(cls, change: Change) -> None:
        exam_pace.require_askable(change)

    @classmethod
    def fallbacks(cls, change: Change) -> dict[str, int]:
        return exam_pace.fallbacks(change)

    def begin(self, change: Change, seats: list[Seat]) -> None:
        match, settings = change.match, change.match.settings
        self.start_clock(change)
        self.draw_deck(change, change.from_list().deal(rounds_in(settings)))
        pace = exam_pace.chosen(change)
        self.is_dictation = pace == "host"
        shared = {name: settings[name] for name in _SHARED_WITH_LATE_SITTINGS}
        self.marking = Marking(match.id, match.began_at, shared | {"pace": pace})

    def reopen(self, change: Change) -> None:
        """For those who have yet to sit it."""
        for sitter in self.sitters.values():  # whose time stays used when the clock starts again
            sitter.began_after -= self.elapsed(change)
        self.in_before, self.number, self.stopped = len(self.sitters), 1, None
        self.start_clock(change)

    def commands(self) -> dict[str, ModeCommand]:
        sitting = {
            "next_round": ModeCommand(self.next_round, "host"),
            "go_to": ModeCommand(self._go_to, "player"),
            "draft": ModeCommand(self._draft, "player"),
            "hand_in": ModeCommand(self._hand_in, "player"),
            "extra_time": ModeCommand(self._give_extra_time, "host"),
        }
        return super().commands() | sitting | exam_marking.commands()

    def next_round(self, change: Change, seat: Seat, sent: object) -> None:
        if self.is_dictation and self.number == len(change.words("deck")):
            matches.finish(change, "played")
        else:
            self._dictate(change, self.number + 1)

    def settle_board(self, change: Change, board: Board) -> bool:
        """In a large room, hand-ins are counted once a second, so that none waits for the rest."""
        return change.match.standings_at is None or (board.over and not change.room.is_large)

    def settle(self, change: Change) -> None:
        self.tick(change)
        for seat in self._yet_to_sit(change):
            self._enter(change, seat)
        elapsed, is_out_of_time = self.reached(change), False
        for board in self._still_out(change):
            due = self.due_after(change, owner_of(board))
            if due is not None and elapsed >= due:
                self._take_in(change, board)
                is_out_of_time = True
        out = self._still_out(change)
        is_anyone_sitting = any(owner_of(board) in change.room.seats for board in out)
        # The clock waits while nobody at all can answer, as when the Wi-Fi is down.
        is_anyone_here = any(seat.connected and seat.board for seat in change.room.players)
        self.wait_while(change, nobody_is_here=is_anyone_sitting and not is_anyone_here)
        if not (is_anyone_sitting or self.stopped or self._waits_for_leavers(change, out)):
            for board in out:
                self._take_in(change, board)
        still_out = len(self._still_out(change))
        self.handed_in = len(self.sitters) - still_out
        if change.news:
            change.post_standings()
        if not still_out and self.handed_in > self.in_before:
            matches.finish(change, "time" if is_out_of_time else "played")

    def deadlines(self, change: Change) -> list[float | None]:
        out = self._still_out(change)
        dues = [self.due_after(change, owner_of(board)) for board in out]
        dues += self._waits_for_leavers(change, out)
        next_due = self.moment_of(min((each for each in dues if each is not None), default=None))
        return [next_due, next_due and self.ticked_at + TICK_SECONDS]

    def withdraw(self, change: Change, seat: Seat) -> None:
        """The sheet waits, in case they come back. So does its clock, or leaving would reset it."""
        if board := change.own_board(seat):
            board.over, self.sitters[seat.id].left_after = True, self.elapsed(change)

    def abandon(self, change: Change) -> None:
        """A test that was started by mistake leaves no column of noughts."""
        for board in self._still_out(change):
            if not sheet_on(board).answers:
                self._excuse(change, board)
            else:
                self._take_in(change, board)

    def results(self, change: Change, ending: Ending) -> Results:
        """Nobody is ranked."""
        for board in self._still_out(change):
            self._take_in(change, board)
        self.handed_in, self.stopped = len(self.sitters), None
        return Results([], decided=False)

    def take_corrections(self, change: Change, items: set[str]) -> None:
        """An answer is worth the same, whether it was given before the correction or after."""
        deck = change.words("deck")
        places = {place for place, entry in enumerate(deck) if entry.item in items}
        for board in change.boards() if places else ():
            sheet_on(board).judge_again(places, change.context(board))
            change.refresh(board)

    def _yet_to_sit(self, change: Change) -> list[Seat]:
        """In a late sitting the desk is asked, since the same test may be sat in several rooms."""
        waiting = [seat for seat in self.without_boards(change) if not seat.bot]
        is_late = self.in_before or self.marking.test != change.match.id
        is_anyone_new = any(seat.student_id not in self.excused for seat in waiting)
        if is_late and is_anyone_new and (kept := exam_marking.on_the_desk(change)):
            self.excused = [s.student_id for s in kept.sittings if s.student_id and s.attempts]
        return [seat for seat in waiting if seat.student_id not in self.excused]

    def _enter(self, change: Change, seat: Seat) -> None:
        support, luck = support_of(change, seat), change.rng.random()
        self.sitters[seat.id] = Sitter(self.elapsed(change), support.extra_percent)
        if self.is_dictation:
            order = list(range(len(change.words("deck"))))[: support.most_words]
        else:
            order = places_for(change, seat)
            # Their own order, even if a seeded server deals two boards from the same luck.
            Random(f"{luck}/{seat.id}").shuffle(order)
        sheet = self.new_drill(change, seat, AnswerSheet, order, history_of(change, seat))
        assert isinstance(sheet, AnswerSheet)
        sheet.is_dictated, sheet.luck = self.is_dictation, luck
        sheet.number = min(self.number, sheet.size)
        self.deal_board(change, seat, sheet)

    def _still_out(self, change: Change) -> list[Board]:
        return [board for board in change.boards() if not is_handed_in(board)]

    def _waits_for_leavers(self, change: Change, out: list[Board]) -> list[float]:
        """What the clock will read when each who has just left is no longer expected back."""
        room, elapsed = change.room, self.reached(change)
        gone = (id_ for id_ in map(owner_of, out) if id_ not in room.seats)
        ends = (
            self.sitters[id_].left_after + AWAY_SECONDS for id_ in gone if room.may_play_on(id_)
        )
        return [each for each in ends if each > elapsed]

    def _take_in(self, change: Change, board: Board) -> None:
        """Someone who is not here and has written nothing is absent, which is not a mark of 0."""
        sheet, seat = sheet_on(board), change.room.seats.get(owner_of(board))
        if not board.side.has_moved and not (seat and seat.connected):
            self._excuse(change, board)
            return
        sheet.count_time(change.now)
        # After any earlier release, even if the clock says otherwise.
        sheet.handed_in_at = max(change.now, self.marking.released_at + 0.001)
        board.turn, board.over = None, True
        change.announce([notice("handed_in", phrase("Your test is handed in"))], board)

    def _excuse(self, change: Change, board: Board) -> None:
        del self.sitters[owner_of(board)]
        change.drop_board(board)
        change.refresh()

    def _own_open_board(self, change: Change, seat: Seat) -> Board:
        board = change.require_own_board(seat)
        rounds.require_running(board)
        return board

    def _go_to(self, change: Change, seat: Seat, sent: GoTo) -> None:
        if seat.instructor:
            self._dictate(change, sent.number)
        elif self.is_dictation:
            raise RefusalError("not_allowed", phrase("In a dictation, the host moves everyone on."))
        else:
            _turn_to(change, self._own_open_board(change, seat), sent.number)

    def _dictate(self, change: Change, number: int) -> None:
        size = len(change.words("deck"))
        if not self.is_dictation:
            raise RefusalError("wrong_phase", phrase("In this test, each student moves on alone."))
        if not 1 <= number <= size:
            why = phrase("It must be a whole number from {low} to {high}.", low=1, high=size)
            raise invalid("number", why)
        self.number = number
        for board in self._still_out(change):
            if number > sheet_on(board).size:  # they have been given fewer words
                self._take_in(change, board)
            else:
                _turn_to(change, board, number)
        change.refresh()
        change.urgent = True

    def _draft(self, change: Change, seat: Seat, sent: Draft) -> None:
        """What is in the box, which counts if the time runs out or the class moves on."""
        board = self._own_open_board(change, seat)
        sheet = sheet_on(board)
        number = sheet.number if sent.number is None else sent.number
        change.announce([sheet.write(number, tidy(sent.word), change.context(board))], board)
        board.side.members[seat.id].has_moved = True

    def _hand_in(self, change: Change, seat: Seat, sent: object) -> None:
        self._take_in(change, self._own_open_board(change, seat))

    def _give_extra_time(self, change: Change, host: Seat, sent: ExtraTime) -> None:
        """It also gives back a sheet that is in, unless its student has seen the answers."""
        seat = change.room.seats.get(sent.client_id)
        if not seat or not seat.board:
            raise invalid("client_id", phrase("Nobody who is sitting this test has that id."))
        board, due = change.board(seat.board), self.due_after(change, seat.id)
        sheet = sheet_on(board)
        if self.marking.has_released(sheet.handed_in_at):
            raise RefusalError("wrong_phase", phrase("That student has been given their mark."))
        if due is None and not board.over:
            raise RefusalError("wrong_phase", phrase("This test has no time limit."))
        if due is not None:
            overdue = max(0, self.elapsed(change) - due)
            self.sitters[seat.id].extra_seconds += overdue + sent.minutes * 60
        if board.over:
            sheet.handed_in_at, sheet.asked_at, board.over = None, change.now, False
            self.in_before = min(self.in_before, len(self.sitters) - len(self._still_out(change)))
            number = min(self.number, sheet.size) if self.is_dictation else sheet.number
            _turn_to(change, board, number)
        change.announce([notice("extra_time", phrase("You have been given more time"))], board)
        change.post_standings()


def _turn_to(change: Change, board: Board, number: int) -> None:
    context = change.context(board)
    turned = sheet_on(board).turn_to(number, context)
    change.announce([turned, *rounds.next_turn(board, context, board.side)], board)
