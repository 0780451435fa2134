"""What the modes with many boards share."""

from dataclasses import dataclass
from typing import Any

from game.board import rounds
from game.board.model import Board, Pause, PauseCause
from game.games import GAMES
from game.learning.attempts import Attempt
from game.learning.report import Sitting
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import dealing, view
from game.room.change import Change
from game.room.mode import Mode
from game.room.model import Room, Standing
from game.room.modes import pauses
from game.room.people import Seat, Viewer
from game.rules.context import WordSource
from game.rules.game import Game, SoloGame
from game.rules.sides import Member, Side
from game.words.entries import Entry


@dataclass
class SeparateBoards(Mode):
    """Each player sees their own board, the host and watchers see none, and one pause stops all."""

    stopped: Pause | None = None

    def shown_to(self, room: Room, viewer: Viewer) -> str | None:
        own = viewer.board if isinstance(viewer, Seat) else None
        return (viewer and viewer.watching) or own

    def words(self, change: Change) -> WordSource:
        return dealing.FromDeck(change)

    def pause(self, change: Change) -> None:
        pauses.require_pausable(self.stopped)
        self.stop(change, "host", change.room.host)

    def resume(self, change: Change, seat: Seat) -> None:
        pauses.require_resumable(change.room, seat, self.stopped)
        self.go_on(change, seat.id)

    def clock(self, now: float) -> float:
        return self.stopped.since if self.stopped else now

    def stop(self, change: Change, cause: PauseCause, by: str | None = None) -> None:
        self.stopped = Pause(cause, self.clock(change.now))
        for board in change.boards():
            board.stop(cause, change.now)
        change.tell(pauses.paused(cause, by))

    def go_on(self, change: Change, by: str | None = None) -> None:
        self.stopped = None
        for board in change.boards():
            board.go_on(change.now)
        change.tell(pauses.resumed(by))

    def wait_while(self, change: Change, *, nobody_is_here: bool) -> None:
        if nobody_is_here and not self.stopped:
            self.stop(change, "away")
        elif not nobody_is_here and self.stopped and self.stopped.cause == "away":
            self.go_on(change)

    def restart_clocks(self, change: Change) -> None:
        super().restart_clocks(change)
        if self.stopped:
            self.stopped.since = change.now

    def open_board(self, change: Change, board: Board) -> None:
        """Start play on a new board, unless everything is paused."""
        if self.stopped:
            board.stop(self.stopped.cause, change.now)
        change.announce(rounds.start_round(board, change.context(board)), board)

    def board_view(self, change: Change, viewer: Viewer) -> dict[str, Any]:
        """`match` and `players`, for one who sees a board."""
        room, shown = change.room, {"paused": self.stopped and self.stopped.cause}
        board = view.shown_board(change, viewer) if room.running else None
        if not board:
            return shown
        people = self.people(room)
        rows = [
            view.player_row(room, people[client_id], side)
            for side in board.sides
            for client_id in side.members
            if client_id in people
        ]
        return shown | view.of_board(change, board) | {"players": rows}


@dataclass
class OwnBoards(SeparateBoards):
    """A board for each player, on which they work through words of the match's deck."""

    blank: Game | None = None  # with no words yet; each board's game is a copy

    @classmethod
    def games(cls) -> list[str]:
        return [key for key, offer in GAMES.items() if offer.solo]

    def draw_deck(self, change: Change, deck: list[Entry]) -> None:
        change.new_words["deck"] = dealing.without_repeats(deck)
        solo, context = GAMES[change.room.settings["game"]].solo, change.context_for([], change.rng)
        assert solo, "the settings allow no other game"
        context.words = dealing.Undealt(change)
        self.blank = solo.begin(context)

    def deal_board(self, change: Change, seat: Seat, order: list[int]) -> Board:
        settings = change.room.settings
        rest = settings["bot_delay_ms"] / 1000 if seat.bot else settings["break_seconds"]
        game = as_solo(self.blank).dealt(order)
        board = change.add_board(game, [Side({seat.id: Member()})], None, rest)
        seat.board = board.id
        self.hear_from(change, seat)
        self.open_board(change, board)
        return board

    def hear_from(self, change: Change, seat: Seat) -> None:
        """A person at a page reads the word for as long as they like. A script has the setting."""
        if seat.attentive and seat.board and change.board(seat.board).break_seconds is not None:
            change.open_room()
            change.board(seat.board).break_seconds = None

    def viewers_of(self, room: Room, board: Board) -> dict[str, Viewer]:
        seat = room.seats.get(owner_of(board))
        return {seat.link: seat} if seat and seat.link else {}

    def end_turn(self, change: Change, host: Seat, turn_id: int | None) -> None:
        raise RefusalError("wrong_phase", phrase("There are no turns to end: each has a board."))

    def withdraw(self, change: Change, seat: Seat) -> None:
        if board := change.own_board(seat):
            board.over, board.turn = True, None
            if not as_solo(board.game).attempts:
                change.drop_board(board)

    def forget(self, change: Change, client_id: str) -> None:
        for board in change.boards():
            if owner_of(board) == client_id:
                change.drop_board(board)

    def asked(self, change: Change) -> list[Entry]:
        return change.words("deck")

    def words_played(self, change: Change) -> set[str]:
        return {each.item for board in change.boards() for each in as_solo(board.game).attempts}

    def sittings(self, change: Change) -> list[Sitting]:
        return [
            Sitting(owner_of(each), "", None, each.side.points, list(as_solo(each.game).attempts))
            for each in change.boards()
        ]

    def attempts_of(self, change: Change, seat: Seat) -> list[Attempt]:
        return as_solo(change.board(seat.board).game).attempts if seat.board else []

    def standing(self, change: Change, seat: Seat, board: Board, rank: int, won: bool) -> Standing:
        member = board.side.members[seat.id]
        stats = {stat: member.stats.get(stat, 0) for stat in board.game.stats}
        return Standing(seat.id, None, seat.bot, rank, board.side.points, won, stats)


def owner_of(board: Board) -> str:
    return str(board.side.id)


def as_solo(game: Game | None) -> SoloGame:
    assert isinstance(game, SoloGame)
    return game
