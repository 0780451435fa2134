"""Everyone at one board, taking turns: alone, in teams, or as one class."""

from dataclasses import dataclass, field
from typing import Any

from game.board import clock, rounds, sides, turns
from game.board.model import Board, Round
from game.learning.attempts import Attempt
from game.learning.report import Sitting
from game.phrases import translatable
from game.room import access, dealing, matches, view
from game.room.change import Change
from game.room.mode import Ending, Mode
from game.room.model import Results, Room, Standing, TeamStanding
from game.room.modes import pauses
from game.room.people import Seat, Viewer
from game.rules.context import WordSource
from game.rules.sides import Member, Side, team_title
from game.words.entries import Entry


@dataclass
class Turns(Mode):
    title = translatable("Take turns")
    blurb = translatable("One board. Vote together or go round.")
    shows_everyone_the_same = True

    board: str = ""
    rounds: list[Round] = field(default_factory=list)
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
        room = change.room
        dealt: list[Side] = []
        for seat in seats:
            _seat_among(room, dealt, seat)
        game = room.rules.begin(change.context_for(dealt, change.rng))
        board = change.add_board(
            game, dealt, room.settings["turn_seconds"], room.settings["break_seconds"]
        )
        self.board, board.cursor = board.id, change.rng.randrange(len(dealt))
        change.announce(rounds.start_round(board, change.context(board)), board)

    def board_of(self, room: Room, seat: Seat) -> str:
        return self.board

    def shown_to(self, room: Room, viewer: Viewer) -> str:
        return self.board

    def teams_still_in(self, change: Change, teams: list[int]) -> list[int]:
        out = {side.team for side in change.board(self.board).sides if not side.is_in}
        return [team for team in teams if team not in out] or teams

    def words(self, change: Change) -> WordSource:
        return dealing.FromList(change)

    def withdraw(self, change: Change, seat: Seat) -> None:
        board = change.board(self.board)
        if side := board.side_of(seat.id):
            self.left_with[seat.id] = side.team, side.points_of(seat.id)
            change.announce(rounds.withdraw(board, seat.id, change.context(board)), board)

    def forget(self, change: Change, client_id: str) -> None:
        self.left_with.pop(client_id, None)
        for board in change.boards():
            board.game.forget(client_id)
        for each in self.rounds:
            each.attempts.pop(client_id, None)

    @classmethod
    def require_may_end_break(cls, room: Room, seat: Seat) -> None:
        access.require_host_in_a_class(room, seat)

    def end_turn(self, change: Change, host: Seat, turn_id: int | None) -> None:
        board = change.board(self.board)
        change.announce(turns.end_early(board, host.id, turn_id, change.context(board)), board)

    def pause(self, change: Change) -> None:
        pauses.pause(change, change.board(self.board))

    def resume(self, change: Change, seat: Seat) -> None:
        pauses.resume(change, change.board(self.board), seat)

    def hear_from(self, change: Change, seat: Seat) -> None:
        pauses.hear_from(change, change.board(self.board), seat)

    def settle(self, change: Change) -> None:
        board = change.board(self.board)
        if not board.over:
            self._admit_latecomers(change, board)
            if sides.is_deserted(board, change.context(board)):
                self.rounds += board.take_rounds()
                matches.finish(change, "deserted")
                return
            pauses.follow_presence(change, board)
        self.settle_board(change, board)

    def settle_board(self, change: Change, board: Board) -> None:
        if board.pause:
            pauses.follow_presence(change, board)
        change.announce(clock.settle(board, change.context(board)), board)
        if board.rounds:
            change.open_room()
            self.rounds += board.take_rounds()
        if board.over:
            matches.finish(change, "played")

    def wake_board(self, change: Change, board: Board) -> None:
        if not pauses.pause_if_cut_off(change, board):
            super().wake_board(change, board)
            pauses.pause_if_idle(change, board)

    def lose_players(self, change: Change) -> None:
        board = change.board(self.board)
        if not any(seat.connected for seat in pauses.audience(change.room, board)):
            board.since = board.clock(change.now)

    def view(self, change: Change, viewer: Viewer, *, exact: bool) -> dict[str, Any]:
        room = change.room
        if not room.running:
            return {}
        board = change.board(self.board)
        side_of = {client_id: side for side in board.sides for client_id in side.members}
        return view.of_board(change, board) | {
            "paused": board.pause.cause if board.pause else None,
            "players": [view.player_row(room, seat, side_of.get(seat.id)) for seat in room.players],
        }

    def results(self, change: Change, ending: Ending) -> Results:
        board = change.board(self.board)
        if not board.over:
            change.announce([rounds.close_scores(board)], board)
        placings, endings = sides.placings(board), [each.ending for each in self.rounds]
        winners = sum(each.won for each in placings)
        # With no round finished, it takes a lead or a walkover to have won.
        decided = bool(endings) or 0 < winners < max(2, len(placings))
        results = Results([], [], endings, board.game.missed(), sides.is_unopposed(board), decided)
        for side, rank, won in placings:
            if side.team:
                results.teams.append(TeamStanding(side.team, rank, side.points, won and decided))
            for client_id, member in side.members.items():
                stats = {stat: member.stats.get(stat, 0) for stat in board.game.stats}
                bot, points = change.room.seats[client_id].bot, side.points_of(client_id)
                results.standings.append(
                    Standing(
                        client_id,
                        side.team,
                        bot,
                        rank,
                        points,
                        won and decided,
                        stats,
                        member.votes,
                    )
                )
        return results

    def asked(self, change: Change) -> list[Entry]:
        return dealing.without_repeats([each.asked for each in self.rounds if each.asked])

    def words_played(self, change: Change) -> set[str]:
        return {entry.word for entry in self.asked(change)}

    def sittings(self, change: Change) -> list[Sitting]:
        dealt = [side for board in change.boards() for side in board.sides]
        playing = {at: (side.team, side.points_of(at)) for side in dealt for at in side.members}
        return [
            Sitting(client_id, "", team, points, self._attempts(client_id))
            for client_id, (team, points) in (playing | self.left_with).items()
        ]

    def attempts_of(self, change: Change, seat: Seat) -> list[Attempt]:
        return self._attempts(seat.id)

    def replays_by_knowledge(self, room: Room) -> bool:
        """A class that only ever plays letters has shown nothing of who knows the words."""
        attempts = (attempt for each in self.rounds for attempt in each.attempts.values())
        return room.class_room and any(each.result != "missed" or each.wrong for each in attempts)

    def _attempts(self, client_id: str) -> list[Attempt]:
        return [each.attempts[client_id] for each in self.rounds if client_id in each.attempts]

    def _admit_latecomers(self, change: Change, board: Board) -> None:
        room, playing = change.room, set(board.members)
        for seat in room.players:
            may_enter = board.game.admits_latecomers or _team_of(room, seat)
            if seat.connected and seat.id not in playing and may_enter:
                before = list(board.sides)
                side = _seat_among(room, board.sides, seat)
                if len(board.sides) > len(before):
                    side.late = True
                    side.lives = min((each.lives for each in before if each.lives), default=None)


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
