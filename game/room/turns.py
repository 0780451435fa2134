"""Playing a turn: a player's move, a team's vote, a bot's choice, or time running out."""

from collections import Counter

from game.bots.strategy import Level, Sight
from game.games import GAMES
from game.payloads import MovePayload, Payload, notice
from game.refusals import RefusalError
from game.room import pauses, rounds, sides
from game.room.guards import require_running
from game.room.model import Match, Room, Seat, Turn
from game.room.step import Step
from game.rules.moves import Move
from game.rules.table import Mover


def play(room: Room, seat: Seat, move: Move, turn_id: int | None, step: Step) -> list[Payload]:
    move = room.rules.read_move(move, room.settings)
    match, turn = _require_turn(room, turn_id)
    if seat.id not in match.side.members:
        raise RefusalError("not_your_turn", f"{rounds.whose_turn(match)}.")
    match.game.check_move(move, step.table(room, match.sides))
    if not match.side.team:
        return _make_move(room, match, move, [seat.id], step)
    if turn.votes.get(seat.id) != move:
        turn.votes.pop(seat.id, None)  # a changed vote is a later one
        turn.votes[seat.id] = move
    return []


def resolve(room: Room, turn_id: int | None, step: Step) -> list[Payload]:
    """The host ends the turn, as if time had run out."""
    match, turn = _require_turn(room, turn_id)
    return expire(room, match, turn, step)


def expire(room: Room, match: Match, turn: Turn, step: Step) -> list[Payload]:
    if level := bot_on_turn(room, match):
        return _play_bot(room, match, level, step)
    return play_votes(room, match, turn, step) if turn.votes else _time_out(room, match, step)


def bot_on_turn(room: Room, match: Match) -> Level | None:
    client_id = match.side.client_id
    return room.seats[client_id].bot if client_id else None


def vote_is_complete(room: Room, match: Match, turn: Turn) -> bool:
    voters = sides.connected_members(room, match.side) if turn.votes else []
    return bool(voters) and all(voter in turn.votes for voter in voters)


def play_votes(room: Room, match: Match, turn: Turn, step: Step) -> list[Payload]:
    table = step.table(room, match.sides)
    camps: dict[Move, list[str]] = {}
    for voter, move in turn.votes.items():
        camps.setdefault(match.game.choice_of(move, table), []).append(voter)
        match.side.members[voter].owed += match.game.reward_vote(move, voter, table)
    backers = max(camps.values(), key=len)  # of equals, the earliest
    # Guessed words are counted together: an outvoted one may be the answer.
    tally = Counter(m.text if m.kind == "letter" else m.kind for m in turn.votes.values())
    chosen = turn.votes[backers[0]]
    return _make_move(room, match, chosen, backers, step, tally=dict(tally.most_common()))


def _require_turn(room: Room, turn_id: int | None) -> tuple[Match, Turn]:
    match = require_running(room)
    if not match.turn:
        raise RefusalError("wrong_phase", "The next round has not started yet.")
    if turn_id not in (None, match.turn.id):
        raise RefusalError("stale_turn", "That turn is already over.")
    return match, match.turn


def _play_bot(room: Room, match: Match, level: Level, step: Step) -> list[Payload]:
    table = step.table(room, match.sides)
    sight = Sight(match.game.view(table), room.settings, len(table.sides_in))
    strategy = GAMES[match.game.key].bot
    choice = strategy(level, sight, table.dictionary, step.rng)
    try:
        match.game.check_move(choice.move, table)
    except RefusalError:
        # It chose a word that was tried but never shown. The easy level only plays letters.
        choice = strategy("easy", sight, table.dictionary, step.rng)
    return _make_move(room, match, choice.move, list(match.side.members), step, why=choice.why)


def _make_move(
    room: Room,
    match: Match,
    move: Move,
    backers: list[str],
    step: Step,
    *,
    why: str | None = None,
    tally: dict[str, int] | None = None,
) -> list[Payload]:
    side = match.side
    match.timeouts_in_a_row = 0
    match.tally = tally or match.tally
    played = match.game.play(move, Mover(side, backers), step.table(room, match.sides))
    for payload in played:
        if isinstance(payload, MovePayload) and why:
            payload.why = why
        elif isinstance(payload, MovePayload) and side.team and tally:
            payload.team, payload.tally = side.team, tally
    return played + rounds.follow_turn(room, match, played, step)


def _time_out(room: Room, match: Match, step: Step) -> list[Payload]:
    side = match.side
    side.record("timeouts")
    match.timeouts_in_a_row += 1
    match.unheard_since_timeout = True
    played = [notice("timeout", f"{side.name} ran out of time", side.client_id)]
    played += match.game.time_out(side, step.table(room, match.sides))
    payloads = played + rounds.follow_turn(room, match, played, step)
    return payloads + pauses.pause_if_idle(room, step.now)
