"""The commands of a match that is on, and the questions that can be asked of it."""

from game.board import turns
from game.board.view import own_vote
from game.games import GAMES
from game.phrases import phrase
from game.refusals import invalid
from game.room import presence, reporting, updates, view
from game.room.change import Change
from game.room.people import Seat
from game.rules.game import Game
from game.rules.moves import MoveFields
from game.service.commands import fields
from game.service.commands.sender import Sender
from game.service.effects import Effects


def move_fields(kind: str) -> type[MoveFields] | None:
    """Those of any game that has this kind of move."""
    games = (game for game in Game.by_key.values() if issubclass(game, _offered()))
    return next((game.moves[kind] for game in games if kind in game.moves), None)


def move(kind: str, change: Change, sender: Sender, data: object) -> Effects:
    room, seat, rules = change.room, sender.seat, change.room.rules
    if kind not in rules.moves:
        own_fields = [
            name for name in (move_fields(kind) or MoveFields).__struct_fields__ if name != "turn"
        ]
        raise invalid(own_fields[0] if own_fields else kind, phrase("This game has no such move."))
    sent = fields.read_fields(data, rules.moves[kind])
    wanted = rules.read_move(sent.move(kind), room.settings)
    board = change.require_own_board(seat)
    votes_before = len(board.turn.votes) if board.turn else 0
    change.announce(turns.play(board, seat.id, wanted, sent.turn, change.context(board)), board)
    vote = own_vote(board, seat.id)
    if vote and board.turn and len(board.turn.votes) > votes_before:
        change.refresh(board)
    return Effects({"vote": vote} if vote else {})


def next_round(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    change.room.mode.require_may_end_break(change.room, sender.seat)
    change.require_running().next_round(change, sender.seat)


def resolve(change: Change, sender: Sender, sent: MoveFields) -> None:
    host = sender.as_host()
    change.require_running().end_turn(change, host, sent.turn)


def pause(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    sender.as_host()
    change.require_running().pause(change)


def resume(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    if not change.room.running:
        sender.as_host()
    change.require_running().resume(change, sender.seat)


def state(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    return Effects(shows="state")


def sync(change: Change, sender: Sender, sent: fields.Sync) -> Effects:
    seat = sender.viewer
    if isinstance(seat, Seat) and sender.caller.link and not seat.attentive:
        change.open_room()
        seat.attentive = True
        presence.hear_from(change, seat, is_active=False)
    return Effects(shows="nothing" if updates.is_current(change, seat, sent.version) else "state")


def review(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    board = view.shown_board(change, sender.seat)
    language = board and board.game.language_tag()
    return Effects({"words": reporting.review(change, sender.seat), "language": language})


def voters(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    host = sender.as_host()
    change.require_running()
    board = view.shown_board(change, host)
    waiting = board and board.turn and turns.yet_to_vote(board, board.turn, change.context(board))
    return Effects({"waiting": waiting or []})


def _offered() -> tuple[type[Game], ...]:
    return tuple(offer.rules for offer in GAMES.values())
