"""The commands of a match that is on, and the questions that can be asked of it."""

from game.board import turns
from game.board.view import own_vote
from game.games import GAMES
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access, reporting, updates
from game.room.change import Change
from game.room.mode import Mode, chosen, running
from game.rules.drills import Drill
from game.rules.game import Game
from game.rules.moves import MoveFields
from game.service.commands import fields
from game.service.commands.sender import Sender
from game.service.effects import Effects


def move_fields(kind: str) -> type[MoveFields] | None:
    """Those of any game or drill that has this kind of move."""
    games = (game for game in Game.by_key.values() if issubclass(game, (*_offered(), Drill)))
    return next((game.moves[kind] for game in games if kind in game.moves), None)


def move(kind: str, change: Change, sender: Sender, data: object) -> Effects:
    room, seat = change.room, sender.seat
    own = change.own_board(seat)
    rules = type(own.game) if own else room.rules
    if kind not in rules.moves:
        own_fields = [
            name for name in (move_fields(kind) or MoveFields).__struct_fields__ if name != "turn"
        ]
        raise invalid(own_fields[0] if own_fields else kind, phrase("This game has no such move."))
    sent = fields.read_fields(data, rules.moves[kind])
    wanted = rules.read_move(sent.move(kind), room.settings)
    board = own or change.require_own_board(seat)
    votes_before = len(board.turn.votes) if board.turn else 0
    mover = Mode.of(change).mover(change, seat, board)
    payloads = turns.play(board, mover, wanted, sent.turn, change.context(board))
    change.announce(payloads, board)
    if payloads:
        return Effects(payloads[0].reply())
    vote = own_vote(board, seat.id)
    if vote and board.turn and len(board.turn.votes) > votes_before:
        change.refresh(board)
    return Effects({"vote": vote} if vote else {})


def of_the_mode(name: str, change: Change, sender: Sender, sent: object) -> Effects:
    """A command whose meaning, and whose sender, each way of playing decides for itself."""
    room, seat = change.room, sender.seat
    command = (running(room) or chosen(room)()).commands().get(name)
    of_last_match = Mode.of(change).commands().get(name) if room.match else None
    outlasts_match = of_last_match is not None and of_last_match.outlasts_match
    command = of_last_match if outlasts_match else command
    is_hosts = ("host",) if room.running else ("host", "player in a pause")
    if not command or command.sender in is_hosts:
        access.require_host(room, seat)
    elif command.sender == "host in a class":
        access.require_host_in_a_class(room, seat)
    if not outlasts_match:
        room.require_running()
    if not command:
        raise RefusalError("wrong_phase", phrase("This way of playing has no such command."))
    return Effects(command.run(change, seat, sent) or {})


def here(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    """Being heard from is all that it is for."""


def state(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    return Effects(shows="state")


def sync(change: Change, sender: Sender, sent: fields.Sync) -> Effects:
    is_current = updates.is_current(change, sender.viewer, sent.version)
    return Effects(shows="nothing" if is_current else "state")


def review(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    board = change.shown_board(sender.seat)
    language = board and board.game.language_tag()
    return Effects({"words": reporting.review(change, sender.seat), "language": language})


def fallbacks(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    sender.as_host()
    room, entries = change.room, change.room.replay or change.listed()
    access.require_waiting(room)
    return Effects({"asked": chosen(room).fallbacks(change), "total": len(entries)})


def voters(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    host = sender.as_host()
    change.room.require_running()
    board = change.shown_board(host)
    waiting = board and board.turn and turns.yet_to_vote(board, board.turn, change.context(board))
    return Effects({"waiting": waiting or []})


def _offered() -> tuple[type[Game], ...]:
    return tuple(offer.rules for offer in GAMES.values())
