"""Which names a room takes, and when two are the same."""

import unicodedata

from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access
from game.room.model import Room
from game.room.people import Seat
from game.words.filter import is_rude
from game.words.text import tidy

LONGEST_NAME = 24
_MOST_BARRED = 400


def read_name(typed: str) -> str:
    name = tidy(typed)
    shows = any(unicodedata.category(char)[0] not in "CMZ" for char in name)
    if not shows or len(name) > LONGEST_NAME:
        raise invalid("name", phrase("A name must have 1 to {most} characters.", most=LONGEST_NAME))
    if is_rude(name):
        raise invalid("name", phrase("Please choose a name that is fit for a classroom."))
    return name


def holder_of(room: Room, name: str) -> Seat | None:
    wanted = fold(name)
    return next((seat for seat in room.seats.values() if fold(seat.name) == wanted), None)


def fold(name: str) -> str:
    """Names that give the same answer here are the same name."""
    return unicodedata.normalize("NFKC", name).casefold()


def loosely(name: str) -> str:
    """A name without case, accents or spacing, as a student may type it on another device."""
    letters = unicodedata.normalize("NFKD", tidy(name)).casefold()
    return "".join(
        char for char in letters if not char.isspace() and not unicodedata.combining(char)
    )


def require_free(room: Room, name: str) -> None:
    if holder_of(room, name):
        raise taken(name)
    if _name_hash(name) in room.barred_names:
        why = phrase("The host has removed {name} from this room. Choose another name.", name=name)
        raise RefusalError("name_taken", why)


def bar(room: Room, name: str) -> None:
    room.barred_names = [*room.barred_names, _name_hash(name)][-_MOST_BARRED:]


def _name_hash(name: str) -> str:
    return access.digest(fold(name))[:16]


def taken(name: str) -> RefusalError:
    why = phrase("Someone in this room is already called {name}.", name=name)
    return RefusalError("name_taken", why)
