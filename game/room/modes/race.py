"""Everyone at once, each on a board of their own, through the same deck against one clock."""

import math
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random

from game.board.model import Board
from game.learning.gains import count_learned
from game.learning.report import Sitting
from game.phrases import translatable
from game.room import matches, reporting
from game.room.change import Change
from game.room.model import Ending, Results, Room, TeamStanding
from game.room.modes import ranking
from game.room.modes.own_boards import DrillReporter, drill_on, history_of, owner_of, places_for
from game.room.modes.race_view import RaceDisplay
from game.room.modes.racers import Goal, Racer, Racers
from game.room.modes.ranking import Lane, TeamLane
from game.room.modes.timed import AWAY_SECONDS, MINUTES
from game.room.people import Departed, Seat
from game.room.traits import Traits
from game.rules.drills import ASK, STAKES, Returns, Stakes
from game.rules.setting import rounds_in
from game.rules.sides import Member

# For each racer. A slow class comes close, and a quick one has time left to cheer.
GOAL_A_MINUTE, GOAL_MINUTES_IF_UNTIMED = 4, 10
GOAL_SHARE_OF_A_DECK = 2 / 3


class RaceReporter(DrillReporter):
    def sittings(self, change: Change) -> list[Sitting]:
        sittings, racers = super().sittings(change), Racers.of(change).racers
        departed = change.room.departed
        gone = ((departed[s.client_id], s.points) for s in sittings if s.client_id in departed)
        carried = {_heir_of(who): points for who, points in gone}
        for sitting in sittings:
            sitting.team = racers[sitting.client_id].team
            sitting.points -= carried.get(sitting.client_id, 0)
        return sittings

    def forget(self, change: Change, client_id: str) -> None:
        super().forget(change, client_id)
        race = Racers.of(change)
        race.racers.pop(client_id, None)
        race.lanes = [lane for lane in race.lanes if lane.client_id != client_id]


@dataclass
class Race(Racers):
    traits = Traits(
        translatable("Race"),
        translatable("Everyone at once, each on their own board."),
        (ASK, MINUTES),
        ignores=("turn_seconds", "break_seconds"),
        fewest_teams=2,  # one would have nobody to race
        has_drills=True,
        passes_boards_on=True,
    )
    display, reporter = RaceDisplay(), RaceReporter()

    key: str = "race"

    @classmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        return 0 if seats else 1

    def begin(self, change: Change, seats: list[Seat]) -> None:
        self.start_clock(change)
        self.draw_deck(change, change.from_list().deal(rounds_in(change.room.settings)))
        self.size = len(change.words("deck"))
        people, settings = max(1, sum(not seat.bot for seat in seats)), change.match.settings
        if settings["ask"] == STAKES:
            each = (settings["minutes"] or GOAL_MINUTES_IF_UNTIMED) * GOAL_A_MINUTE
            self.goal = Goal(math.ceil(people * each / 5) * 5)
        elif change.room.young:  # in place of a track, which would show who is ahead
            self.goal = Goal(math.ceil(people * self.size * GOAL_SHARE_OF_A_DECK))

    def settle_board(self, change: Change, board: Board) -> bool:
        has_news = super().settle_board(change, board)
        return has_news and (board.over or change.match.standings_at is None)

    def settle(self, change: Change) -> None:
        self.tick(change)
        for seat in self.without_boards(change):
            if board := _left_for(change, seat):
                self._carry_on(change, seat, board)
            else:
                self._enter(change, seat)
        for board in change.boards():
            self.settle_board(change, board)
            self._follow(change, board)
        if self.goal:  # what someone has built stands, even if they are removed
            right = sum(drill_on(board).right for board in change.boards())
            self.goal.built = max(self.goal.built, right)
        lanes = self.current_lanes(change)
        if lanes != self.lanes or change.has_told("round_end"):
            self.lanes, self.team_rows = lanes, ranking.team_rows(lanes)
            change.post_standings()
        people = [seat for seat in change.room.humans if seat.board]
        is_anyone_racing = any(self.racers[seat.id].seconds is None for seat in people)
        # The clock waits while nobody at all can play, as when the Wi-Fi is down.
        nobody = is_anyone_racing and not any(seat.connected for seat in people)
        self.wait_while(change, nobody_is_here=nobody)
        if ending := self._ending(change):
            matches.finish(change, ending)

    def deadlines(self, change: Change) -> list[float | None]:
        elapsed = self.reached(change)
        away = (each.away_at for each in self.racers.values() if each.away_at is not None)
        waits = [at + AWAY_SECONDS for at in away if at + AWAY_SECONDS > elapsed]
        return [*super().deadlines(change), self.moment_of(min(waits, default=None))]

    def withdraw(self, change: Change, seat: Seat) -> None:
        """Leaving is like going away: it may have been a slip of the finger."""
        if (racer := self.racers.get(seat.id)) and racer.away_at is None:
            racer.away_at = self.elapsed(change)
        super().withdraw(change, seat)

    def results(self, change: Change, ending: Ending) -> Results:
        room, deck = change.room, change.words("deck")
        lanes = self.lanes = self.current_lanes(change)
        self.team_rows = ranking.team_rows(lanes)
        teams = {each.team: each for each in ranking.team_lanes(lanes)}
        loners = [lane for lane in lanes if not lane.team]
        sides: list[Lane | TeamLane] = sorted([*teams.values(), *loners], key=ranking.demerit)
        results = Results([], missed=reporting.weak_words(reporting.report(change)))
        spellings = {entry.item: entry.word for entry in deck}
        results.decided = any(drill_on(board).attempts for board in change.boards())

        def placing(side: Lane | TeamLane) -> tuple[int, bool]:
            rank = ranking.rank_among(sides, side)
            return rank, rank == 1 and side.points > 0

        for team in teams.values():
            rank, won = placing(team)
            results.teams.append(TeamStanding(team.team, rank, team.points, won))
        for lane in lanes:
            seat = room.seats[lane.client_id]
            side = teams[lane.team] if lane.team else lane
            standing = self.standing(seat, change.board(seat.board or ""), *placing(side))
            standing.team = lane.team
            drill, terms = drill_on(change.board(seat.board or "")), change.match.terms
            known = {deck[at].item for at, stood in drill.standing.items() if stood == "knew"}
            self.racers[seat.id].learned = count_learned(drill.attempts, known, spellings)
            seat.bests[terms] = max(lane.points, seat.bests.get(terms, 0))
            results.standings.append(standing)
        return results

    def _enter(self, change: Change, seat: Seat) -> None:
        self.racers[seat.id] = Racer(
            seat.team if change.room.team_count else None, self.elapsed(change)
        )
        order = places_for(change, seat)
        # Their own order, even if a seeded server deals two boards from the same luck.
        Random(f"{change.rng.random()}/{seat.id}").shuffle(order)
        has_stakes = change.match.settings["ask"] == STAKES and not seat.bot
        kind = Stakes if has_stakes else Returns
        history, terms = history_of(change, seat), change.match.terms
        bests = [
            each.get(terms, 0) for each in (seat.bests, history.bests if seat.signed_in else {})
        ]
        self.racers[seat.id].best_before = max(bests) or None
        drill = self.new_drill(change, seat, kind, order, history)
        if seat.bot:
            drill.ask = str(ASK.default)  # a bot goes by blanks, and knows no meanings
        self.deal_board(change, seat, drill)

    def _carry_on(self, change: Change, seat: Seat, board: Board) -> None:
        """No word is paid for twice, but the attempts so far stay with the seat that made them."""
        earlier, drill = owner_of(board), drill_on(board)
        so_far = replace(deepcopy(drill), right=0)  # or the goal would count them twice
        kept = change.add_board(so_far, deepcopy(board.sides), None, board.break_seconds)
        # As it was left, to be played on if the new seat is discarded.
        kept.turn, kept.ending, kept.pause = deepcopy((board.turn, board.ending, board.pause))
        kept.round, kept.turns_made, kept.over = board.round, board.turns_made, True
        was_proven = change.room.departed[earlier].signed_in
        stats = board.side.members[earlier].stats if was_proven else {}
        drill.attempts, board.side.members = [], {seat.id: Member(stats=stats, has_moved=True)}
        self.racers[seat.id] = replace(self.racers[earlier])
        seat.team = self.racers[seat.id].team
        self.give_back(change, seat, board)

    def _follow(self, change: Change, board: Board) -> None:
        """Note when a racer finished, and when they went away."""
        racer, seat = self.racers[owner_of(board)], change.room.seats.get(owner_of(board))
        if not seat:
            return
        if board.over and racer.seconds is None:
            racer.seconds = self.elapsed(change) - racer.joined_after
        if seat.connected or board.over:
            racer.away_at = None
        elif racer.away_at is None:
            racer.away_at = self.elapsed(change)

    def _ending(self, change: Change) -> Ending | None:
        allowed, elapsed = self.seconds_allowed(change), self.reached(change)
        if self.stopped:
            return None
        if allowed is not None and elapsed >= allowed:
            return "time"
        racers = (each for id_, each in self.racers.items() if change.room.may_play_on(id_))
        is_awaited = (
            each.seconds is None and (each.away_at is None or elapsed < each.away_at + AWAY_SECONDS)
            for each in racers
        )
        if any(is_awaited):
            return None
        return "played" if self.lanes else "deserted"


def _heir_of(who: Departed) -> str | None:
    """The seat that gets their board. A name that the host removed may have been an impostor's."""
    return None if who.removed and not who.signed_in else who.replaced_by


def _left_for(change: Change, seat: Seat) -> Board | None:
    departed = change.room.departed.items()
    earlier = [id_ for id_, who in departed if _heir_of(who) == seat.id]
    boards = change.boards() if earlier else ()
    return next((board for board in boards if owner_of(board) in earlier), None)
