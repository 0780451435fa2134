"""Whether students' devices get through to this computer, for a host whom nobody joins."""

from flask import Blueprint, Response, request

from game.room.change import Change
from game.service.commands.sender import Sender
from game.service.effects import Effects
from game.web.bodies import respond
from game.web.running import http_caller, running

reach_api = Blueprint("reach", __name__)


@reach_api.before_app_request
def note_request() -> None:
    if computer := running().config.this_computer:
        computer.note_request(request.remote_addr, running().rooms.clock())


@reach_api.get("/api/rooms/<code>/reach")
def show_reach(code: str) -> Response:
    computer = running().config.this_computer

    def read(change: Change, sender: Sender) -> Effects:
        sender.as_host()
        reply: dict[str, object] = {"ok": True, "is_projected": bool(change.room.watchers)}
        reply["unreached_ms"] = _unreached_ms(change, computer.reached_at) if computer else 0
        return Effects({**reply, "system": computer and computer.system})

    return respond(running().dispatcher.ask(http_caller(code), read).reply)


def _unreached_ms(change: Change, reached_at: float | None) -> int | None:
    """None if no device ever came. Students who are here already make no more requests."""
    if reached_at is None:
        return None
    is_anyone_here = any(seat.link for seat in change.room.players)
    return 0 if is_anyone_here else round((change.now - reached_at) * 1000)
