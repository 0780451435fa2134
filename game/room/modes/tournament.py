"""Heats in which everyone plays at once, at tables of two. Each table is an ordinary match."""

from dataclasses import dataclass

from game.board import clock
from game.board.model import Board
from game.payloads import notice
from game.phrases import phrase, translatable
from game.refusals import RefusalError
from game.room import access, dealing, matches
from game.room.change import Change
from game.room.mode import ModeCommand
from game.room.model import Ending, Results, Room, Standing
from game.room.modes import league, pairing, pauses, tournament_table
from game.room.modes.heats import Heats, HeatsReporter
from game.room.modes.league import Table, TableEnding
from game.room.modes.tournament_table import STAND_IN, Career
from game.room.modes.tournament_view import TournamentDisplay
from game.room.people import Seat
from game.room.traits import Traits
from game.rules.setting import WORDLIST, Setting, rounds_in

FORFEIT_SECONDS = 30
_HEATS = Setting(
    "heats",
    translatable("Heats"),
    "number",
    None,
    low=1,
    high=50,
    none_label=translatable("Enough to find a winner"),
)


@dataclass
class Tournament(Heats):
    traits = Traits(
        translatable("Tournament"),
        translatable("Tables of two, heat after heat."),
        (_HEATS,),
        ignores=("teams",),
    )
    display, reporter = TournamentDisplay(), HeatsReporter()

    key: str = "tournament"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return max(0, 2 - len(seats))

    def begin(self, change: Change, seats: list[Seat]) -> None:
        self.running_since = change.now
        change.match.stand_ins = {STAND_IN.id: STAND_IN}
        self._start_heat(change, seats)

    def commands(self) -> dict[str, ModeCommand]:
        return super().commands() | {"resolve": ModeCommand(self._end_heat_early, "host")}

    def withdraw(self, change: Change, seat: Seat) -> None:
        if (board := change.own_board(seat)) and not board.over:
            tournament_table.forfeit(change, self._table_at(board), [seat.id])

    def next_round(self, change: Change, seat: Seat, sent: object) -> None:
        """A table ends its own breaks. The one between heats is the whole room's."""
        if self.break_since is None:
            super().next_round(change, seat, sent)
            return
        access.require_host_in_a_class(change.room, seat)
        if self.stopped:
            raise RefusalError("wrong_phase", phrase("The match is paused."))
        if not (seats := self._available(change)):
            raise RefusalError("wrong_phase", phrase("Nobody is here to play the next heat."))
        self._start_heat(change, seats)

    def _end_heat_early(self, change: Change, host: Seat, sent: object) -> None:
        """The host ends the heat, and each table is decided as it stands."""
        if self.break_since is not None:
            raise RefusalError("wrong_phase", phrase("This heat is over already."))
        if (own := change.own_board(host)) and not own.over:
            raise RefusalError("not_allowed", phrase("Finish your own table first."))
        for table in self.current_tables:
            if not table.points:
                tournament_table.decide(change, table, "host")

    def go_on(self, change: Change, by: str | None = None) -> None:
        if self.break_since is not None:
            self.break_since += change.now - self.clock(change.now)
        self.running_since = change.now
        super().go_on(change, by)

    def restart_clocks(self, change: Change) -> None:
        super().restart_clocks(change)
        self.running_since = change.now
        self.break_since = self.break_since and change.now

    def settle(self, change: Change) -> None:
        self._wait_out_outages(change)
        for board in change.boards():
            absent = [at for at, due in self._forfeits(change, board).items() if change.now >= due]
            if absent:
                tournament_table.forfeit(change, self._table_at(board), absent)
            self.settle_board(change, board)
            if self._is_to_decide(board):
                ending: TableEnding = "played" if board.over else "idle"
                tournament_table.decide(change, self._table_at(board), ending)
        if any(source for source, _ in change.news):
            change.post_standings()
        if change.has_told("table_end", "left", "kicked"):
            self._rank(change.room)
        if not change.room.players:
            matches.finish(change, "deserted")
        elif self.break_since is None and all(table.points for table in self.current_tables):
            self._end_heat(change)
        # Not while a table has yet to tell its players how it ended.
        elif self._is_time_for_a_heat(change) and all(source is None for source, _ in change.news):
            self._start_heat(change, self._available(change))

    def settle_board(self, change: Change, board: Board) -> bool:
        if not board.over:
            change.announce(clock.settle(board, change.context(board)), board)
        has_news = any(source == board.id for source, _ in change.news)
        return self._is_to_decide(board) or (has_news and change.match.standings_at is None)

    def deadlines(self, change: Change) -> list[float | None]:
        forfeits = [
            due for each in change.boards() for due in self._forfeits(change, each).values()
        ]
        return [self._next_heat_at(change), *forfeits]

    def results(self, change: Change, ending: Ending) -> Results:
        """A table that is still playing counts for nothing."""
        room = change.room
        self._rank(room)
        standings = []
        for client_id, rank, points, *_ in self.places:
            stats = self.career(change, client_id).stats
            stats = {stat: stats.get(stat, 0) for stat in room.rules.stats}
            won = rank == 1 and points > 0
            standings.append(
                Standing(client_id, None, room.seats[client_id].bot, rank, points, won, stats)
            )
        return Results(standings, decided=any(table.points for table in self.tables))

    def _start_heat(self, change: Change, seats: list[Seat]) -> None:
        self.careers = {at: self.career(change, at) for at in self.careers}
        for board in change.boards():
            change.drop_board(board)
        self.careers |= {seat.id: Career() for seat in seats if seat.id not in self.careers}
        self.heat, self.break_since = self.heat + 1, None
        self.heats = self.heats or self._heats_wanted(change)  # once announced, it holds
        ids = [seat.id for seat in seats]
        change.rng.shuffle(ids)
        ranked = league.entrants(ids, self.tables)
        circle, heats = [at for at in self.careers if at in change.room.seats], self.heats
        pairs = change.facilities.offload(lambda: pairing.pair(ranked, circle, heats))
        self._draw_words(change)
        change.tell(
            notice("heat_start", phrase("Heat {heat} of {heats}", heat=self.heat, heats=heats))
        )
        leads = {each.id: each.lead for each in ranked}
        for first, second in pairs:
            starts_second = not second and leads[first] > 0
            board = tournament_table.lay(change, first, second, starts_second=starts_second)
            self.tables.append(Table(self.heat, board.id, (first, second), starts_second))
            self.open_board(change, board)
        self._rank(change.room)

    def _rank(self, room: Room) -> None:
        self.places = league.places([at for at in self.careers if at in room.seats], self.tables)

    def _heats_wanted(self, change: Change) -> int:
        """No more than can be played without a rematch."""
        room = change.room
        count = sum(seat.connected or seat.id in self.careers for seat in room.players)
        wanted = change.match.settings["heats"] or pairing.heats_to_find_a_winner(count)
        return min(wanted, pairing.heats_for_all_to_meet(count))

    def _draw_words(self, change: Change) -> None:
        room = change.room
        if any(setting.name == WORDLIST.name for setting in room.rules.settings):
            deck = change.new_words["deck"] = change.from_list().deal(rounds_in(room.settings))
            dealing.note_played(room, {entry.item for entry in deck})
            self.words_dealt = dealing.without_repeats([*self.words_dealt, *deck])

    def _end_heat(self, change: Change) -> None:
        if self.heat >= self.heats:
            matches.finish(change, "played")
        else:
            self.break_since = self.clock(change.now)
            change.tell(notice("heat_end", phrase("Heat {heat} is over", heat=self.heat)))

    def _next_heat_at(self, change: Change) -> float | None:
        can_start = not self.stopped and self._available(change)
        return self.break_ends_at(change) if can_start else None

    def _is_time_for_a_heat(self, change: Change) -> bool:
        due = self._next_heat_at(change)
        return due is not None and change.now >= due

    def _available(self, change: Change) -> list[Seat]:
        """A phone that has dozed off in the break is still paired."""
        return [
            seat
            for seat in change.room.players
            if seat.connected or (seat.id in self.careers and change.now < self._gives_up_at(seat))
        ]

    def _forfeits(self, change: Change, board: Board) -> dict[str, float]:
        playing = [] if board.over or self.stopped else board.members
        seats = (change.people()[client_id] for client_id in playing)
        return {seat.id: self._gives_up_at(seat) for seat in seats if not seat.connected}

    def _gives_up_at(self, seat: Seat) -> float:
        return max(seat.away_since or 0, self.running_since) + FORFEIT_SECONDS

    def _wait_out_outages(self, change: Change) -> None:
        """When one player goes, it is their own affair. When all do, it is the network's."""
        humans = change.room.humans
        players = [seat for seat in humans if not seat.instructor]
        witnesses = players if len(players) > 1 else humans
        self.wait_while(change, nobody_is_here=not any(seat.connected for seat in witnesses))

    def _is_to_decide(self, board: Board) -> bool:
        is_abandoned = board.timeouts_in_a_row >= pauses.IDLE_TIMEOUTS
        return (board.over or is_abandoned) and not self._table_at(board).points

    def _table_at(self, board: Board) -> Table:
        return next(table for table in reversed(self.tables) if table.board == board.id)
