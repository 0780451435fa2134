"""The course of a match: rounds, the rotation of turns, and breaks."""

from msgspec import to_builtins

from game.board import sides
from game.board.model import Board, Round, Turn
from game.payloads import Payload, Score, ScoreboardPayload, notice
from game.phrases import Phrase, phrase, player
from game.refusals import RefusalError
from game.rules.context import Context
from game.rules.game import Outcome
from game.rules.sides import Side

NAMED_IN_A_SENTENCE = 5


def end_break(board: Board, context: Context) -> list[Payload]:
    require_running(board)
    if board.turn:
        raise RefusalError("wrong_phase", phrase("This round is not over yet."))
    return start_round(board, context)


def start_round(board: Board, context: Context) -> list[Payload]:
    board.round += 1
    board.ending = board.ballot = None
    opening = board.game.start_round(context)
    said = phrase("Round {number}: {about}", number=board.round, about=opening.about)
    return [notice("round_start", said), *next_turn(board, context, opening.first_side)]


def follow(board: Board, outcome: Outcome, context: Context) -> list[Payload]:
    """An outcome's payloads, and what comes after it: the next turn, a break, or the end."""
    if not outcome.ending:
        return outcome.payloads + next_turn(board, context, outcome.next_side)
    ending = to_builtins(outcome.ending)
    del ending["type"], ending["client_id"]
    board.rounds.append(Round(ending, outcome.asked, outcome.attempts, context.now))
    board.turn, board.ending, board.since = None, ending, board.clock(context.now)
    board.over = board.game.is_over(context)
    payloads = outcome.payloads + ([close_scores(board)] if board.game.has_scoreboard else [])
    if board.break_seconds == 0 and not board.over:
        payloads += start_round(board, context)
    return payloads


def next_turn(board: Board, context: Context, side: Side | None = None) -> list[Payload]:
    board.cursor = board.sides.index(side) if side else _next_in_rotation(board, context)
    board.turns_made += 1
    board.turn, board.since = Turn(board.turns_made), board.clock(context.now)
    return [notice("turn_start", whose_turn(board.side, board.side.name), board.side.client_id)]


def withdraw(board: Board, client_id: str, context: Context) -> list[Payload]:
    """Take a player out, and keep the match going if it can."""
    side = board.side_of(client_id)
    if not side:
        return []
    sides.remove_member(board, side, client_id)
    if side.members or board.ending or board.over or sides.is_deserted(board, context):
        return []
    if outcome := board.game.side_left(context):
        return follow(board, outcome, context)
    return [] if board.turn else next_turn(board, context)


def close_scores(board: Board) -> Payload:
    """Pay the personal points that were held back, and announce the totals."""
    scores = []
    for side in board.sides:
        for client_id, member in side.members.items():
            member.points, member.owed = member.points + member.owed, 0
            scores.append(Score(client_id, side.points_of(client_id)))
    return scoreboard(scores)


def scoreboard(scores: list[Score]) -> Payload:
    scores.sort(key=lambda score: -score.points)
    leaders = [
        phrase("{player} {points}", player=player(score.client_id), points=score.points)
        for score in scores[:NAMED_IN_A_SENTENCE]
    ]
    said = phrase("Scores: {leaders}", leaders=leaders) if leaders else phrase("Scores: none")
    return ScoreboardPayload(scores=scores, phrase=said)


def whose_turn(side: Side, name: object) -> Phrase:
    if not side.title:
        return phrase("It is {player}'s turn", player=name)
    if "number" in side.title.args:
        return phrase("It is team {number}'s turn", number=side.team)
    return phrase("It is time to vote") if side.votes else phrase("It is the class's turn")


def require_running(board: Board) -> None:
    if board.over:
        raise RefusalError("wrong_phase", phrase("You have finished."))
    if board.pause:
        raise RefusalError("wrong_phase", phrase("The match is paused."))


def pass_over_at(board: Board, side: Side, context: Context) -> float | None:
    """When the rotation stops waiting for a side that is away."""
    patience, since = board.game.pass_over_seconds, sides.away_since(side, context)
    return None if patience is None or since is None else since + patience


def _next_in_rotation(board: Board, context: Context) -> int:
    count = len(board.sides)
    order = [(board.cursor + ahead) % count for ahead in range(1, count + 1)]
    movers = [at for at in order if board.game.may_move(board.sides[at])]
    for at in movers:
        given_up_at = pass_over_at(board, board.sides[at], context)
        if given_up_at is None or context.now < given_up_at:
            return at
    return movers[0]
