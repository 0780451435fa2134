"""One table of a tournament: laying it, deciding it, and what its players take away from it."""

from collections import Counter
from dataclasses import dataclass, field

from game.board import rounds
from game.board.model import Board
from game.learning.attempts import Attempt
from game.payloads import notice
from game.phrases import Phrase, phrase, translatable
from game.room.change import Change
from game.room.modes.league import DRAW, WIN, Table, TableEnding
from game.room.people import Seat
from game.rules.sides import Member, Side

STAND_IN = Seat("stand-in", translatable("Stand-in"), bot="medium", ready=True)


@dataclass
class Career:
    """What one player did at tables whose boards are gone."""

    stats: dict[str, int] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)

    def after(self, board: Board, client_id: str) -> "Career":
        (member,) = (side.members[client_id] for side in board.sides if side.id == client_id)
        attempts = [each.attempts[client_id] for each in board.rounds if client_id in each.attempts]
        return Career(dict(Counter(self.stats) + Counter(member.stats)), self.attempts + attempts)


def lay(change: Change, first: str, second: str | None, *, starts_second: bool) -> Board:
    room, settings = change.room, change.match.settings
    sides = [Side({client_id: Member()}) for client_id in (first, second or STAND_IN.id)]
    game = room.rules.begin(change.context_for(sides, change.rng))
    board = change.add_board(game, sides, settings["turn_seconds"], settings["break_seconds"])
    board.cursor = 0 if starts_second else 1  # the rotation goes on from there
    for client_id in filter(None, (first, second)):
        room.seats[client_id].board = board.id
    return board


def decide(change: Change, table: Table, ending: TableEnding) -> None:
    """By the game's own ranking, as the table stands."""
    board = change.board(table.board)
    if not board.over:
        change.announce([rounds.close_scores(board)], board)
    ours, theirs = map(board.game.merit, board.sides)
    points = (DRAW, DRAW) if ours == theirs else (WIN, 0) if ours > theirs else (0, WIN)
    _close(change, table, points, ending)


def forfeit(change: Change, table: Table, absent: list[str]) -> None:
    one, other = (WIN * (each not in absent) for each in table.players)
    _close(change, table, (one, other), "forfeit")


def _close(change: Change, table: Table, points: tuple[int, int], ending: TableEnding) -> None:
    board = change.board(table.board)
    board.over, board.turn = True, None
    table.points, table.ending = points, ending
    change.refresh(board)
    news = notice("table_end", _verdict(board, points, ending))
    # When the host ends them all at once, 200 players do not each need 100 results.
    change.announce([news], board if ending == "host" else None)


def _verdict(board: Board, points: tuple[int, int], ending: TableEnding) -> Phrase:
    winner, loser = (side.name for side in board.sides[:: 1 if points[0] >= points[1] else -1])
    if points == (0, 0):
        return phrase("{one} and {other} were both away", one=winner, other=loser)
    if points == (DRAW, DRAW):
        return phrase("{one} and {other} drew", one=winner, other=loser)
    if ending == "forfeit":
        return phrase("{winner} wins, since {loser} has gone", winner=winner, loser=loser)
    return phrase("{winner} beat {loser}", winner=winner, loser=loser)
