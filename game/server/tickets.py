"""One-time tickets to this computer's own desk.

Whoever may write in the data folder may start the server, so a ticket left there proves that. An
address proves nothing: a proxy's requests come from this computer too.
"""

import hashlib
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from game.server.notes import read_note, write_note

LIFE_SECONDS = 5 * 60


def issue(folder: Path, clock: Callable[[], float] = time.time) -> str:
    """Each has a file of its own, so that two starts in a row both open the desk."""
    for earlier in folder.glob("*.ticket"):
        if not _is_current(earlier, clock()):
            earlier.unlink(missing_ok=True)
    ticket = secrets.token_urlsafe(32)
    write_note(_file_of(folder, ticket), str(int(clock()) + LIFE_SECONDS))
    return ticket


def redeem(folder: Path, ticket: str, clock: Callable[[], float] = time.time) -> bool:
    """True once for each ticket, and only in its time."""
    file = _file_of(folder, ticket)
    is_current = _is_current(file, clock())
    try:
        file.unlink()
    except OSError:
        return False
    return is_current


def _file_of(folder: Path, ticket: str) -> Path:
    return folder / f"{hashlib.sha256(ticket.encode(errors='replace')).hexdigest()}.ticket"


def _is_current(file: Path, now: float) -> bool:
    expiry = read_note(file)
    return expiry.isdecimal() and now < int(expiry)
