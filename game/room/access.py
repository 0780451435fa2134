"""Who may do what. A room keeps only the hashes of tokens, so its store gives no seat away."""

import hashlib
import secrets
import unicodedata

from game.phrases import phrase
from game.refusals import RefusalError
from game.room.model import Room
from game.room.people import Seat

MOST_DEVICES = 10
PIN_DIGITS = 6


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def issue_token(seat: Seat) -> str:
    """One more way into a seat. Those of its other devices go on working."""
    token = new_token()
    seat.token_hashes = [*seat.token_hashes, digest(token)]
    if len(seat.token_hashes) > MOST_DEVICES:
        del seat.token_hashes[1]  # the first device is the one most likely to be in use
    return token


def new_pin() -> str:
    lowest = 10 ** (PIN_DIGITS - 1)  # no leading zero, which a spreadsheet would drop
    return str(lowest + secrets.randbelow(9 * lowest))


def pin_of(seat: Seat) -> str:
    seat.pin = seat.pin or new_pin()
    return seat.pin


def is_pin(typed: str, pin: str) -> bool:
    """It may have been typed in groups, or with the digits of another script."""
    digits = "".join(str(unicodedata.digit(char, char)) for char in typed if not char.isspace())
    return secrets.compare_digest(digits.encode(errors="replace"), pin.encode())


def wrong_pin() -> RefusalError:
    return RefusalError("bad_token", phrase("That name and PIN do not go together."), "pin")


def too_many_wrong_pins() -> RefusalError:
    why = phrase("Too many wrong PINs for that name. Try again in a minute.")
    return RefusalError("rate_limited", why)


def seat_of(room: Room, token: str) -> Seat | None:
    wanted = digest(token)
    return next((seat for seat in room.seats.values() if wanted in seat.token_hashes), None)


def opens_door(room: Room, token: str) -> bool:
    """Whether this is a seat's token or a watcher's."""
    return digest(token) in room.pass_hashes or seat_of(room, token) is not None


def bad_token() -> RefusalError:
    return RefusalError("bad_token", phrase("That token has no seat in this room. Join again."))


def require_host(room: Room, seat: Seat) -> None:
    if seat.id != room.host:
        raise RefusalError("not_allowed", phrase("Only the host can do that."))


def require_host_in_a_class(room: Room, seat: Seat) -> None:
    """Friends decide things together; in a class, the instructor does."""
    if room.class_room:
        require_host(room, seat)


def require_open_door(room: Room) -> None:
    if not room.door_open:
        raise RefusalError("not_allowed", phrase("The door is closed. Ask the host to open it."))


def require_waiting(room: Room) -> None:
    if not room.waiting:
        raise RefusalError("wrong_phase", phrase("That has to wait until the match is over."))
