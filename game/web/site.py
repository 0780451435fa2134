"""What a request handler can reach of the running server."""

from dataclasses import dataclass

from flask import current_app, request

from game.service.upkeep import Upkeep
from game.web.call import Caller
from game.web.config import Config
from game.web.dispatch import Dispatcher


@dataclass(frozen=True)
class Site:
    config: Config
    dispatcher: Dispatcher
    upkeep: Upkeep


def site() -> Site:
    found: Site = current_app.extensions["wordroom"]
    return found


def http_caller(code: str | None = None) -> Caller:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    token = credentials.strip()[:100] if scheme.lower() == "bearer" else None
    address = request.remote_addr or ""
    # Never the address alone: a whole school shares one.
    identity = token or f"{address}:{request.environ.get('REMOTE_PORT')}"
    return Caller(address, identity, code, token=token)
