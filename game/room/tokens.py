"""Secret tokens. A room keeps only their hashes, so its store gives no seat away."""

import hashlib
import secrets

from game.room.model import Room, Seat


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def seat_of(room: Room, token: str) -> Seat | None:
    wanted = digest(token)
    return next((seat for seat in room.seats.values() if seat.token_hash == wanted), None)


def opens_door(room: Room, token: str) -> bool:
    """Whether this is a seat's token or a watcher's."""
    return digest(token) in room.pass_hashes or seat_of(room, token) is not None
