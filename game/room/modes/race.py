"""Everyone at once, each on a board of their own, through the same deck against one clock."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from game.board.model import Board
from game.learning.report import Sitting
from game.phrases import translatable
from game.room import dealing, matches, presence, recovery, reporting, view
from game.room.change import Change
from game.room.mode import Ending
from game.room.model import Results, Room, TeamStanding
from game.room.modes import ranking
from game.room.modes.ranking import Lane, TeamLane
from game.room.modes.separate import OwnBoards, as_solo, owner_of
from game.room.people import Seat, Viewer
from game.rules.setting import Setting


@dataclass
class Racer:
    team: int | None
    joined_after: float  # by the race's clock
    seconds: float | None = None  # that they took


@dataclass
class Race(OwnBoards):
    title = translatable("Race")
    blurb = translatable("Everyone at once, each on their own board.")
    settings = (
        Setting(
            "minutes",
            translatable("Minutes"),
            "number",
            5,
            low=1,
            high=60,
            none_label=translatable("No time limit"),
        ),
    )
    ignores = ("turn_seconds", "break_seconds")

    started_at: float = 0  # moved later by each pause
    racers: dict[str, Racer] = field(default_factory=dict)
    lanes: list[Lane] = field(default_factory=list)  # best first, and up to a second old
    team_rows: list[dict[str, Any]] = field(default_factory=list)  # likewise
    key: str = "race"

    @classmethod
    def team_count(cls, room: Room) -> int:
        """One team would have nobody to race."""
        return count if (count := super().team_count(room)) > 1 else 0

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return 0 if seats else 1

    def begin(self, change: Change, seats: list[Seat]) -> None:
        self.started_at = change.now
        self.draw_deck(change, dealing.FromList(change).deal(change.room.settings["rounds"]))

    def go_on(self, change: Change, by: str | None = None) -> None:
        self.started_at += change.now - self.clock(change.now)
        super().go_on(change, by)

    def restart_clocks(self, change: Change) -> None:
        """The clock goes on from the last thing that happened."""
        change.boards()
        last_seen = self.clock(max(self.started_at, recovery.latest_moment(change)))
        self.started_at += change.now - last_seen
        super().restart_clocks(change)

    def settle(self, change: Change) -> None:
        room = change.room
        for seat in room.players:
            if seat.connected and not seat.board:
                self._enter(change, seat)
        for board in change.boards():
            self.settle_board(change, board)
        lanes = self._current_lanes(change)
        if lanes != self.lanes:
            self.lanes, self.team_rows = lanes, ranking.team_rows(lanes)
            change.post_standings()
        if ending := self._ending(change):
            matches.finish(change, ending)
        else:
            self._follow_presence(change)

    def settle_board(self, change: Change, board: Board) -> None:
        if board.take_rounds():
            change.post_standings()
            if board.over:
                change.open_room()
                racer = self.racers[owner_of(board)]
                racer.seconds = self._elapsed(change) - racer.joined_after

    def deadlines(self, change: Change) -> list[float | None]:
        left = None if self.stopped else self._seconds_allowed(change)
        return [None if left is None else self.started_at + left]

    def forget(self, change: Change, client_id: str) -> None:
        super().forget(change, client_id)
        self.racers.pop(client_id, None)
        self.lanes = [lane for lane in self.lanes if lane.client_id != client_id]

    def view(self, change: Change, viewer: Viewer, *, exact: bool) -> dict[str, Any]:
        room = change.room
        is_stale = exact and change.match.standings_at is not None
        lanes = self._current_lanes(change) if is_stale else self.lanes
        shown = self.board_view(change, viewer) | self._standings(change, viewer, lanes)
        if room.running and "players" not in shown:
            sides = {owner_of(board): board.side for board in change.boards()}
            shown["players"] = [view.player_row(room, s, sides.get(s.id)) for s in room.players]
        return shown

    def standings(self, change: Change) -> list[tuple[list[str], dict[str, Any]]]:
        viewers = change.room.viewers
        racing = {link: v for link, v in viewers.items() if isinstance(v, Seat) and v.board}
        events = [([link], self._standings(change, v, self.lanes)) for link, v in racing.items()]
        onlookers = [link for link in viewers if link not in racing]
        return [*events, (onlookers, self._standings(change, None, self.lanes))]

    def results(self, change: Change, ending: Ending) -> Results:
        room = change.room
        lanes = self.lanes = self._current_lanes(change)
        self.team_rows = ranking.team_rows(lanes)
        teams = {each.team: each for each in ranking.team_lanes(lanes)}
        loners = [lane for lane in lanes if not lane.team]
        sides: list[Lane | TeamLane] = sorted([*teams.values(), *loners], key=ranking.demerit)
        report = reporting.report(change)
        results = Results([], missed=reporting.weak_words(report))
        results.decided = bool(self.words_played(change))

        def placing(side: Lane | TeamLane) -> tuple[int, bool]:
            rank = ranking.rank_among(sides, side)
            return rank, rank == 1 and side.points > 0

        for team in teams.values():
            rank, won = placing(team)
            results.teams.append(TeamStanding(team.team, rank, ranking.rounded(team.points), won))
        for lane in lanes:
            seat = room.seats[lane.client_id]
            side = teams[lane.team] if lane.team else lane
            standing = self.standing(change, seat, change.board(seat.board or ""), *placing(side))
            standing.team = lane.team
            results.standings.append(standing)
        return results

    def sittings(self, change: Change) -> list[Sitting]:
        students = super().sittings(change)
        for student in students:
            student.team = self.racers[student.client_id].team
        return students

    def _enter(self, change: Change, seat: Seat) -> None:
        team = seat.team if self.team_count(change.room) else None
        self.racers[seat.id] = Racer(team, self._elapsed(change))
        order = list(range(len(change.words("deck"))))
        # Their own order, even if a seeded server deals two boards from the same luck.
        Random(f"{change.rng.random()}/{seat.id}").shuffle(order)
        self.deal_board(change, seat, order)

    def _ending(self, change: Change) -> Ending | None:
        allowed = self._seconds_allowed(change)
        if allowed is not None and self.clock(change.now) >= self.started_at + allowed:
            return "time"
        if not self.lanes:
            return "deserted"
        seats = [change.room.seats[lane.client_id] for lane in self.lanes]
        present = [seat for seat in seats if seat.connected or presence.is_awaited(seat)]
        anyone_here = any(not seat.bot for seat in present) or all(seat.bot for seat in seats)
        finished = all(self.racers[seat.id].seconds is not None for seat in present)
        return "played" if finished and anyone_here else None

    def _follow_presence(self, change: Change) -> None:
        """The clock waits while nobody at all can play, as when the Wi-Fi is down."""
        people = [seat for seat in change.room.humans if seat.board]
        nobody = bool(people) and not any(seat.connected for seat in people)
        self.wait_while(change, nobody_is_here=nobody)

    def _current_lanes(self, change: Change) -> list[Lane]:
        seats = change.room.seats
        lanes = [self._lane(board) for board in change.boards() if owner_of(board) in seats]
        return sorted(lanes, key=ranking.demerit)

    def _lane(self, board: Board) -> Lane:
        client_id = owner_of(board)
        racer, (done, total) = self.racers[client_id], as_solo(board.game).progress
        return Lane(client_id, racer.team, board.side.points, done, total, racer.seconds)

    def _standings(self, change: Change, viewer: Viewer, lanes: list[Lane]) -> dict[str, Any]:
        room = change.room
        board = change.own_board(viewer) if isinstance(viewer, Seat) else None
        if board and owner_of(board) != room.host:
            rows = ranking.rows_around(room, lanes, self._lane(board))
        else:
            rows = ranking.rows(room, self._with_lane_of(board, lanes) if board else lanes)
        allowed = self._seconds_allowed(change) if room.running else None
        return {
            "standings": rows,
            "team_standings": self.team_rows if lanes is self.lanes else ranking.team_rows(lanes),
            "racers": len(lanes),
            "ends_ms": allowed and max(0, round((allowed - self._elapsed(change)) * 1000)),
        }

    def _with_lane_of(self, board: Board, lanes: list[Lane]) -> list[Lane]:
        own = self._lane(board)
        newest = (own if lane.client_id == own.client_id else lane for lane in lanes)
        return sorted(newest, key=ranking.demerit)

    def _elapsed(self, change: Change) -> float:
        return self.clock(change.now) - self.started_at

    def _seconds_allowed(self, change: Change) -> float | None:
        minutes = change.match.settings["minutes"]
        return None if minutes is None else minutes * 60.0
