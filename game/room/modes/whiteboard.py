"""A class with no devices plays on the host's screen, which moves for whichever team is on turn."""

from dataclasses import dataclass

from game.board import rounds
from game.board.model import Board
from game.learning.attempts import Attempt
from game.learning.report import Sitting
from game.phrases import english, translatable
from game.room import access, matches
from game.room.change import Change
from game.room.mode import ModeCommand, Reporter
from game.room.model import Room
from game.room.modes.one_board import OneBoard, board_of
from game.room.people import Seat
from game.room.traits import Traits
from game.rules.sides import Member, Side, team_title
from game.words.entries import Entry

COMPUTER = Seat("computer", translatable("The computer"), bot="medium", ready=True)


class NoReport(Reporter):
    """Nobody knows who pressed a key."""

    def words(self, change: Change) -> list[Entry]:
        return []

    def sittings(self, change: Change) -> list[Sitting]:
        return []

    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        return []

    def forget(self, change: Change, client_id: str) -> None:
        pass


@dataclass
class Whiteboard(OneBoard):
    traits = Traits(
        translatable("One screen"),
        translatable("For a whiteboard. Nobody needs a device."),
        ignores=("turn_seconds", "break_seconds", "load_seconds", "close_door", "chat"),
        class_only=True,
        carries_over=False,
    )
    reporter = NoReport()

    key: str = "whiteboard"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return 0

    def begin(self, change: Change, seats: list[Seat]) -> None:
        """Each team has a stand-in for its one member. A game for two gets an opponent."""
        stand_ins, teams = change.match.stand_ins, max(1, change.room.team_count)
        dealt = []
        for team in range(1, teams + 1):
            title, member = team_title(team, teams=teams, class_room=True), f"team-{team}"
            stand_ins[member] = Seat(member, english(title))
            dealt.append(Side({member: Member()}, team, title, agrees_aloud=True))
        dealt += [Side({seat.id: Member()}) for seat in seats if seat.bot]
        if len(dealt) < change.room.rules.fewest_sides:
            stand_ins[COMPUTER.id] = COMPUTER
            dealt.append(Side({COMPUTER.id: Member()}))
        self.lay_board(change, dealt, None, None)

    def commands(self) -> dict[str, ModeCommand]:
        return {"next_round": ModeCommand(self.end_break, "host")}

    def mover(self, change: Change, seat: Seat, board: Board) -> str:
        access.require_host(change.room, seat)
        return next(iter(board.side.members)) if board.side.team else seat.id

    def settle_board(self, change: Change, board: Board) -> bool:
        return bool(board.rounds)

    def settle(self, change: Change) -> None:
        board = board_of(change)
        self.rounds += board.take_rounds()
        if board.over:
            matches.finish(change, "played")
        elif board.game.fewest_sides > len(change.context(board).sides_in):
            matches.finish(change, "deserted")

    def withdraw(self, change: Change, seat: Seat) -> None:
        board = board_of(change)
        change.announce(rounds.withdraw(board, seat.id, change.context(board)), board)
