"""What the modes share in which the whole room sees one board."""

from dataclasses import dataclass, field

from game.board import rounds, sides
from game.board.model import Board, Round
from game.room import view
from game.room.change import Change
from game.room.mode import Display, Mode
from game.room.model import Ending, Results, Standing, TeamStanding
from game.room.people import Seat, Viewer
from game.room.state import BoardFields
from game.rules.sides import Side


class SharedDisplay(Display):
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> BoardFields:
        room = change.room
        if not room.running:
            return {}
        board = board_of(change)
        side_of = {client_id: side for side in board.sides for client_id in side.members}
        bots = (each for each in change.match.stand_ins.values() if each.bot)
        return {
            "match": view.match(change, board),
            "paused": board.pause.cause if board.pause else None,
            "players": view.player_rows(room, side_of)
            + [view.player_row(room, each, side_of[each.id]) for each in bots],
        }


@dataclass
class OneBoard(Mode):
    display = SharedDisplay()

    rounds: list[Round] = field(default_factory=list)

    def lay_board(
        self, change: Change, dealt: list[Side], seconds: float | None, rest: float | None
    ) -> None:
        room = change.room
        change.match.shared_board = f"b{room.boards_made + 1}"
        game = room.rules.begin(change.context_for(dealt, change.rng))
        board = change.add_board(game, dealt, seconds, rest)
        board.cursor = change.rng.randrange(len(dealt))
        change.announce(rounds.start_round(board, change.context(board)), board)

    def end_break(self, change: Change, seat: Seat, sent: object) -> None:
        board = board_of(change)
        change.announce(rounds.end_break(board, change.context(board)), board)

    def results(self, change: Change, ending: Ending) -> Results:
        board, people = board_of(change), change.people()
        if not board.over:
            change.announce([rounds.close_scores(board)], board)
        placings, endings = sides.placings(board), [each.ending for each in self.rounds]
        winners = sum(each.won for each in placings)
        # With no round finished, it takes a lead or a walkover to have won.
        decided = bool(endings) or 0 < winners < max(2, len(placings))
        results = Results([], [], endings, board.game.missed(), sides.is_unopposed(board), decided)
        for side, rank, leads in placings:
            won = leads and decided
            if side.team:
                results.teams.append(TeamStanding(side.team, rank, side.points, won))
            for client_id, member in () if side.agrees_aloud else side.members.items():
                stats = {stat: member.stats.get(stat, 0) for stat in board.game.stats}
                bot, points = people[client_id].bot, side.points_of(client_id)
                results.standings.append(
                    Standing(client_id, side.team, bot, rank, points, won, stats, member.votes)
                )
        return results


def board_of(change: Change) -> Board:
    return change.board(change.match.shared_board or "")
