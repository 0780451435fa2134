"""What a request handler can reach of the running server, and who it is that asks."""

from dataclasses import dataclass

from flask import current_app, request

from game.allowances import network_of
from game.service.commands.sender import Caller
from game.service.dispatch import Dispatcher
from game.service.rooms import Rooms
from game.service.upkeep import Upkeep
from game.web.config import Config
from game.web.worker import Worker

_LONGEST_SECRET = 100


@dataclass(frozen=True)
class RunningServer:
    config: Config
    rooms: Rooms
    dispatcher: Dispatcher
    upkeep: Upkeep
    worker: Worker


def running() -> RunningServer:
    found: RunningServer = current_app.extensions["wordroom"]
    return found


def http_caller(code: str | None = None) -> Caller:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    token = credentials.strip()[:_LONGEST_SECRET] if scheme.lower() == "bearer" else None
    address = request.remote_addr or ""
    # Never the address alone: a whole school shares one.
    identity = token or f"{address}:{request.environ.get('REMOTE_PORT')}"
    key = request.args.get("k") if request.query_string else None
    return Caller(network_of(address), identity, code, token=token, key=key)
