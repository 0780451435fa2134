"""Everyone at one board, taking turns: alone, in teams, or as one class."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from game.board import clock, rounds, sides, turns
from game.board.model import Board
from game.learning.attempts import Attempt
from game.learning.report import Sitting
from game.phrases import translatable
from game.room import dealing, matches, reporting
from game.room.change import Change
from game.room.mode import ModeCommand, Reporter
from game.room.model import Room
from game.room.modes import pauses
from game.room.modes.one_board import OneBoard, board_of
from game.room.people import Seat
from game.room.traits import Traits
from game.rules.moves import MoveFields
from game.rules.sides import Member, Side, team_title
from game.words.entries import Entry


class RoundsReporter(Reporter):
    def words(self, change: Change) -> list[Entry]:
        return dealing.without_repeats([r.asked for r in Turns.of(change).rounds if r.asked])

    def sittings(self, change: Change) -> list[Sitting]:
        dealt = [side for board in change.boards() for side in board.sides]
        playing = {at: (side.team, side.points_of(at)) for side in dealt for at in side.members}
        return [
            replace(self._sitting(change, client_id), team=team, points=points)
            for client_id, (team, points) in (Turns.of(change).left_with | playing).items()
        ]

    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        return self._sitting(change, seat.id).attempts

    def forget(self, change: Change, client_id: str) -> None:
        mode = Turns.of(change)
        mode.left_with.pop(client_id, None)
        for board in change.boards():
            board.game.forget(client_id)
        for each in mode.rounds:
            each.attempts.pop(client_id, None)

    def _sitting(self, change: Change, client_id: str) -> Sitting:
        played = Turns.of(change).rounds
        attempts = [each.attempts[client_id] for each in played if client_id in each.attempts]
        ended = {each.asked.item: each.at for each in played if each.asked}
        return reporting.shared_sitting(change, client_id, attempts, ended)


@dataclass
class Turns(OneBoard):
    traits = Traits(
        translatable("Take turns"), translatable("One board. Vote together or go round.")
    )
    reporter = RoundsReporter()

    left_with: dict[str, tuple[int | None, int]] = field(default_factory=dict)  # team and points
    key: str = "turns"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        made, people = (
            len({_team_of(room, s) or s.id for s in seats}),
            sum(not s.bot for s in seats),
        )
        return max(0, room.rules.fewest_sides - made, room.rules.fewest_people - people)

    def begin(self, change: Change, seats: list[Seat]) -> None:
        room, settings = change.room, change.match.settings
        dealt: list[Side] = []
        for seat in seats:
            _seat_among(room, dealt, seat)
        self.lay_board(change, dealt, settings["turn_seconds"], settings["break_seconds"])

    def commands(self) -> dict[str, ModeCommand]:
        return {
            "next_round": ModeCommand(self.end_break, "host in a class"),
            "resolve": ModeCommand(_end_turn, "host"),
            "pause": ModeCommand(lambda change, *_: pauses.pause(change, board_of(change)), "host"),
            "resume": ModeCommand(
                lambda change, seat, _: pauses.resume(change, board_of(change), seat),
                "player in a pause",
            ),
        }

    def withdraw(self, change: Change, seat: Seat) -> None:
        board = board_of(change)
        if side := board.side_of(seat.id):
            self.left_with[seat.id] = side.team, side.points_of(seat.id)
            change.announce(rounds.withdraw(board, seat.id, change.context(board)), board)

    def settle(self, change: Change) -> None:
        board = board_of(change)
        if not board.over:
            self._admit_latecomers(change, board)
        is_deserted = not board.over and sides.is_deserted(board, change.context(board))
        if not board.over and not is_deserted:
            pauses.follow_presence(change, board)
            self.settle_board(change, board)
        self.rounds += board.take_rounds()
        if board.over or is_deserted:
            matches.finish(change, "deserted" if is_deserted else "played")

    def settle_board(self, change: Change, board: Board) -> bool:
        if board.pause:
            pauses.follow_presence(change, board)
        change.announce(clock.settle(board, change.context(board)), board)
        return bool(board.rounds)

    def wake_board(self, change: Change, board: Board) -> None:
        if not pauses.pause_if_cut_off(change, board):
            super().wake_board(change, board)
            pauses.pause_if_idle(change, board)

    def _admit_latecomers(self, change: Change, board: Board) -> None:
        room, playing = change.room, set(board.members)
        for seat in room.players:
            may_enter = board.game.admits_latecomers or _team_of(room, seat)
            if seat.connected and seat.id not in playing and may_enter:
                before = list(board.sides)
                side = _seat_among(room, board.sides, seat)
                _, points = self.left_with.pop(seat.id, (None, 0))  # one who is back keeps theirs
                scorer = side.members[seat.id] if side.team else side
                scorer.points = points
                if len(board.sides) > len(before):
                    side.late = True
                    side.lives = min((each.lives for each in before if each.lives), default=None)


def _end_turn(change: Change, host: Seat, sent: MoveFields) -> None:
    board = board_of(change)
    change.announce(turns.end_early(board, host.id, sent.turn, change.context(board)), board)


def _team_of(room: Room, seat: Seat) -> int | None:
    return seat.team if room.settings["teams"] else None


def _seat_among(room: Room, dealt: list[Side], seat: Seat) -> Side:
    """A seat joins its team's side, or else makes a side. A bot is in no team."""
    team = _team_of(room, seat)
    side = next((each for each in dealt if team and each.team == team), None)
    if not side:
        teams = room.settings["teams"]
        title = team_title(team, teams=teams, class_room=room.class_room) if team else None
        dealt.append(side := Side({}, team, title))
    side.members[seat.id] = Member()
    return side
