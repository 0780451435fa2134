"""Playing a turn: a player's move, a team's vote, a bot's choice, or no move at all."""

from collections import Counter
from itertools import filterfalse

from game.board import rounds
from game.board.model import Board, Camp, Turn
from game.bots.strategy import Sight
from game.games import GAMES
from game.payloads import Payload, TimeoutPayload
from game.phrases import phrase
from game.refusals import RefusalError
from game.rules.context import Context, Level
from game.rules.moves import Move
from game.rules.sides import Mover

BOT_RETRY_SECONDS = 0.25


def play(
    board: Board, client_id: str, move: Move, turn_id: int | None, context: Context
) -> list[Payload]:
    turn, side = _require_turn(board, turn_id), board.side
    if client_id not in side.members:
        name = side.client_id and context.people[side.client_id].name
        said = phrase("{sentence}.", sentence=rounds.whose_turn(side, name))
        raise RefusalError("not_your_turn", said)
    move = board.game.fit_move(move, context)
    board.game.check_move(move, context)
    if not side.votes:
        side.members[client_id].has_moved = True
        return _make_move(board, move, Mover(side, [client_id]), context)
    if turn.votes.get(client_id) != move:
        turn.votes.pop(client_id, None)  # a changed vote is a later one
        turn.votes[client_id] = move
    return []


def end_early(board: Board, host: str, turn_id: int | None, context: Context) -> list[Payload]:
    """The host ends the turn. A side that has not chosen loses the turn, and nothing else."""
    turn, side = _require_turn(board, turn_id), board.side
    if turn.votes or bot_on_turn(board, context):
        return run_out(board, turn, context)
    if board.game.turn_order_decides and board.side_of(host):
        why = phrase("Ending a turn could decide this game, so a host who plays cannot.")
        raise RefusalError("not_allowed", why)
    board.ballot = None
    said = phrase("The host ended the turn before {side} had moved", side=side.name)
    ended = TimeoutPayload(client_id=side.client_id, by_host=True, phrase=said)
    return [ended, *rounds.follow(board, board.game.pass_turn(side, context), context)]


def run_out(board: Board, turn: Turn, context: Context) -> list[Payload]:
    if level := bot_on_turn(board, context):
        return _play_bot(board, level, context)
    return play_votes(board, turn, context) if turn.votes else _time_out(board, context)


def bot_on_turn(board: Board, context: Context) -> Level | None:
    client_id = board.side.client_id
    return context.people[client_id].bot if client_id else None


def yet_to_vote(board: Board, turn: Turn, context: Context) -> list[str]:
    """Nobody waits for a member who is away."""
    people, votes = context.people, turn.votes
    members = board.side.members if board.side.votes else ()
    return [each for each in members if each not in votes and people[each].away_since is None]


def vote_is_complete(board: Board, turn: Turn, context: Context) -> bool:
    people, votes, members = context.people, turn.votes, board.side.members
    # From the end, since a class votes roughly in joining order and one who is missing settles it.
    for client_id in filterfalse(votes.__contains__, reversed(members) if votes else ()):
        if people[client_id].away_since is None:
            return False
    return any(people[client_id].away_since is None for client_id in votes)


def play_votes(board: Board, turn: Turn, context: Context) -> list[Payload]:
    game, side = board.game, board.side
    choices = {move: game.choice_of(move, context) for move in set(turn.votes.values())}
    camps: dict[Move, list[str]] = {}
    for voter, move in turn.votes.items():
        camps.setdefault(choices[move], []).append(voter)
        side.members[voter].owed += game.count_vote(move, voter, context)
        side.members[voter].votes += 1
        side.members[voter].has_moved = True
    ranked = sorted(camps.values(), key=len, reverse=True)  # of equals, the earliest
    backers = ranked[0]
    board.ballot = [_camp(turn.votes[each[0]], len(each), each is backers) for each in ranked]
    tally = dict(Counter(map(game.tally_key, turn.votes.values())).most_common())
    mover = Mover(side, backers, tally=tally)
    return _make_move(board, turn.votes[backers[0]], mover, context)


def _camp(move: Move, votes: int, played: bool) -> Camp:
    letter, detail = (move.text, move.detail) if move.kind == "letter" else (None, "")
    return Camp(move.kind, letter, detail, votes, played)


def _require_turn(board: Board, turn_id: int | None) -> Turn:
    rounds.require_running(board)
    if not board.turn:
        raise RefusalError("wrong_phase", phrase("The next round has not started yet."))
    if turn_id not in (None, board.turn.id):
        raise RefusalError("stale_turn", phrase("That turn is already over."))
    return board.turn


def _play_bot(board: Board, level: Level, context: Context) -> list[Payload]:
    settings = context.settings
    sight = Sight(board.game.view(context), settings, len(context.sides_in), context.in_background)
    strategy = GAMES[settings["game"]].bot
    choice = strategy(level, sight, context.dictionary, context.rng)
    try:
        if choice:
            board.game.check_move(choice.move, context)
    except RefusalError:
        # It chose a word that was tried but never shown. The easy level only plays letters.
        choice = strategy("easy", sight, context.dictionary, context.rng)
    if not choice:
        board.since = context.now + BOT_RETRY_SECONDS - settings["bot_delay_ms"] / 1000
        return []
    mover = Mover(board.side, list(board.side.members), why=choice.why)
    return _make_move(board, choice.move, mover, context)


def _make_move(board: Board, move: Move, mover: Mover, context: Context) -> list[Payload]:
    board.timeouts_in_a_row = 0
    return rounds.follow(board, board.game.play(move, mover, context), context)


def _time_out(board: Board, context: Context) -> list[Payload]:
    side = board.side
    side.record("timeouts")
    board.timeouts_in_a_row += 1
    board.unheard_since_timeout = True
    board.ballot = None
    said = phrase("{side} ran out of time", side=side.name)
    late = TimeoutPayload(client_id=side.client_id, by_host=False, phrase=said)
    return [late, *rounds.follow(board, board.game.time_out(side, context), context)]
