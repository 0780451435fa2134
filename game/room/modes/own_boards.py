"""What the modes share in which each player works through the match's deck by themselves."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from game.board import turns
from game.board.model import Board
from game.learning.attempts import Attempt, History
from game.learning.report import Sitting
from game.learning.standing import freshly_shown, standings
from game.learning.support import Support
from game.questions.material import ListKeys
from game.room import dealing
from game.room.change import Change
from game.room.mode import Reporter
from game.room.model import Standing
from game.room.modes.separate import SeparateBoards
from game.room.people import Seat
from game.rules import drills
from game.rules.drills import Drill
from game.rules.moves import Move
from game.rules.sides import Member, Side
from game.words.entries import Entry


class DrillReporter(Reporter):
    def words(self, change: Change) -> list[Entry]:
        return change.words("deck")

    def sittings(self, change: Change) -> list[Sitting]:
        return [_sitting(board) for board in change.boards()]

    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        return drill_on(change.board(seat.board)).attempts if seat.board else []

    def forget(self, change: Change, client_id: str) -> None:
        for board in change.boards():
            if owner_of(board) == client_id:
                change.drop_board(board)


@dataclass
class OwnBoards(SeparateBoards):
    keys: ListKeys | None = None

    @classmethod
    def fallbacks(cls, change: Change) -> dict[str, int]:
        room, english = change.room, change.facilities.words.dictionary
        count = partial(drills.fallbacks, room.replay or change.listed(), room.settings, english)
        asked: dict[str, int] = change.facilities.offload(
            partial(count, may_send_word=cls.traits.is_homework)
        )
        return asked

    def draw_deck(self, change: Change, deck: list[Entry]) -> None:
        change.new_words["deck"] = dealing.without_repeats(deck)
        english = change.facilities.words.dictionary
        self.keys = ListKeys.of(change.from_list().entries(), change.match.settings, english)

    def without_boards(self, change: Change) -> list[Seat]:
        """Those here who have yet to be dealt one. Whoever has come back gets their own again."""
        waiting = [seat for seat in change.room.players if seat.connected and not seat.board]
        left = {owner_of(board): board for board in change.boards()} if waiting else {}
        for seat in waiting:
            if board := left.get(seat.id):
                self.give_back(change, seat, board)
        return [seat for seat in waiting if not seat.board]

    def give_back(self, change: Change, seat: Seat, board: Board) -> None:
        seat.board = board.id
        board.over = not board.turn and board.game.is_over(change.context(board))
        change.refresh(board)

    def new_drill(
        self, change: Change, seat: Seat, kind: type[Drill], order: list[int], history: History
    ) -> Drill:
        """Only one who is signed in is asked by where they stand, since that would show it."""
        assert self.keys, "the deck has been drawn"
        deck, match = change.words("deck"), change.match
        attempts = history.attempts if seat.signed_in else own_attempts(change, seat)
        stands = standings(each for each in attempts if each.counts)
        items = {place: deck[place].item for place in order}
        drill = kind(self.keys, match.settings["ask"], queue=order, size=len(order))
        drill.standing = {at: stands[item].last for at, item in items.items() if item in stands}
        drill.shown = freshly_shown(history, change.now)
        drill.gives_help = support_of(change, seat).more_help
        return drill

    def deal_board(self, change: Change, seat: Seat, drill: Drill) -> Board:
        settings = change.match.settings
        rest = settings["bot_delay_ms"] / 1000 if seat.bot else settings["break_seconds"]
        board = change.add_board(drill, [Side({seat.id: Member()})], None, rest)
        seat.board = board.id
        self.open_board(change, board)
        return board

    def next_round(self, change: Change, seat: Seat, sent: Any) -> None:
        """It also leaves a card, and covers a word."""
        board = change.require_own_board(seat)
        if not board.turn:
            super().next_round(change, seat, sent)
            return
        move = Move("next_round")
        change.announce(turns.play(board, seat.id, move, sent.turn, change.context(board)), board)

    def settle_board(self, change: Change, board: Board) -> bool:
        """Whether a question has just ended. After it, a page waits for its player to go on."""
        seat = change.room.seats.get(owner_of(board))
        if not seat or seat.attentive:
            board.break_seconds = None
        return bool(board.take_rounds())

    def withdraw(self, change: Change, seat: Seat) -> None:
        """The board waits, in case they come back, unless nothing has happened on it."""
        if board := change.own_board(seat):
            board.over = True
            if not board.side.has_moved and not drill_on(board).shown:
                change.drop_board(board)

    def standing(self, seat: Seat, board: Board, rank: int, won: bool) -> Standing:
        member = board.side.members[seat.id]
        stats = {stat: member.stats.get(stat, 0) for stat in board.game.stats}
        return Standing(seat.id, None, seat.bot, rank, board.side.points, won, stats)


def support_of(change: Change, seat: Seat) -> Support:
    """At home, typing a classmate's name must not show what they have been given."""
    desk, is_homework = change.match.desk, change.match.mode.traits.is_homework
    if not (desk and seat.student_id) or (is_homework and not seat.signed_in):
        return Support()
    return change.facilities.desks.admissions.support(desk, seat.student_id)


def places_for(change: Change, seat: Seat) -> list[int]:
    """The words of the deck that this player is asked."""
    support = support_of(change, seat)
    return support.places_in(change.words("deck"), change.listed() if support.most_words else ())


def history_of(change: Change, seat: Seat) -> History:
    """With the deck's words: on this board, earlier in this room, and elsewhere in their class."""
    match, history = change.match, History()
    if match.desk and seat.student_id:
        items = {entry.item for entry in change.words("deck")}
        desks = change.facilities.desks
        history = desks.history(match.desk, seat.student_id, items, but_for=match.id)
    own = drill_on(change.board(seat.board)).shown if seat.board else {}
    times = [*history.shown.items(), *match.shown_before(seat.id).items(), *own.items()]
    shown = dict(sorted(times, key=lambda pair: pair[1]))
    return History([*history.attempts, *own_attempts(change, seat)], shown, history.bests)


def _sitting(board: Board) -> Sitting:
    drill, points = drill_on(board), board.side.points
    return Sitting(owner_of(board), "", None, points, [*drill.attempts], shown=drill.shown)


def own_attempts(change: Change, seat: Seat) -> list[Attempt]:
    return drill_on(change.board(seat.board)).attempts if seat.board else []


def owner_of(board: Board) -> str:
    (owner,) = board.sides[0].members
    return owner


def drill_on(board: Board) -> Drill:
    assert isinstance(board.game, Drill)
    return board.game
