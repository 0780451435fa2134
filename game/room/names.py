"""Which names a room takes, and the one rule for whom a name means, in rooms and on desks."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access
from game.room.model import Room
from game.room.people import Seat
from game.words.filter import is_rude
from game.words.text import tidy

LONGEST_NAME = 24
LONGEST_ROSTER_NAME = 40
_MOST_BARRED = 400
_MOST_FORMER = 5

_TYPOGRAPHY = str.maketrans("’‘ʼ`\u2010\u2013\u2014", "''''---")
_SPACING = re.compile(r"[\s\-'.,ʻ\u0640\u200c\u200d]")
# A letter, and the accents of Latin, Greek, Cyrillic, Hebrew and Arabic. Other scripts' marks are
# vowels, which nobody leaves out.
_ACCENTED = re.compile(r"(.)([\u0300-\u036f\u0591-\u05c7\u064b-\u065f]*)")
_STROKED = str.maketrans(  # Unicode does not split these
    {"ø": "o\u0338", "ł": "l\u0338", "đ": "d\u0335", "ħ": "h\u0335", "ı": "i\u0335"}
    | {"ð": "d\u0337", "æ": "a\u0361e", "œ": "o\u0361e", "þ": "t\u0361h"}
)


def read_name(typed: str) -> str:
    """A name that somebody has chosen for themselves."""
    name = _shown(typed, LONGEST_NAME)
    if is_rude(name):
        raise invalid("name", phrase("Please choose a name that is fit for a classroom."))
    return name


def read_roster_name(typed: str) -> str:
    """A real name, which may be long, and may be a rude word in another language."""
    return _shown(typed, LONGEST_ROSTER_NAME)


@lru_cache(maxsize=4096)
def exact(name: str) -> str:
    """Names that give the same answer here are the same name."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_TYPOGRAPHY)


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """A name as it may be typed in a hurry: with no accents, spaces or punctuation."""
    return "".join(letter for letter, _ in _letters(name)) or exact(name)


def fits(typed: str, name: str) -> bool:
    """Accents may be missing on either side. But Thúy, who has typed hers, is not Thủy."""
    return loose(typed) == loose(name) and all(
        set(one) <= set(other) or set(other) <= set(one)
        for (_, one), (_, other) in zip(_letters(typed), _letters(name), strict=True)
    )


def meant_by(typed: str, known: Mapping[str, Iterable[str]]) -> list[str]:
    """The ids of those who have exactly this name, or if nobody has, of all whom it fits."""
    fitting = [id_ for id_, names in known.items() if any(fits(typed, name) for name in names)]
    return [id_ for id_ in fitting if exact(typed) in map(exact, known[id_])] or fitting


def with_former(former_names: list[str], name: str) -> list[str]:
    """Only a hash is kept, since the name may have been changed for being rude."""
    return [*former_names, _hashed(loose(name))][-_MOST_FORMER:]


def was_called(former_names: list[str], typed: str) -> bool:
    return bool(former_names) and _hashed(loose(typed)) in former_names


def holder_of(room: Room, name: str) -> Seat | None:
    wanted = exact(name)
    return next((seat for seat in room.seats.values() if exact(seat.name) == wanted), None)


def require_not_barred(room: Room, name: str) -> None:
    if _hashed(exact(name)) in room.barred_names:
        why = phrase("The host has removed {name} from this room. Choose another name.", name=name)
        raise RefusalError("name_taken", why)


def bar(room: Room, name: str) -> None:
    room.barred_names = [*room.barred_names, _hashed(exact(name))][-_MOST_BARRED:]


def taken(name: str) -> RefusalError:
    why = phrase("Someone in this room is already called {name}.", name=name)
    return RefusalError("name_taken", why)


def _shown(typed: str, longest: int) -> str:
    name = tidy(typed)
    if len(name) > longest or all(unicodedata.category(char)[0] in "CMZ" for char in name):
        raise invalid("name", phrase("A name must have 1 to {most} characters.", most=longest))
    return name


def _letters(name: str) -> list[tuple[str, str]]:
    apart = unicodedata.normalize("NFKD", exact(name)).translate(_STROKED)
    return _ACCENTED.findall(_SPACING.sub("", apart))


def _hashed(key: str) -> str:
    return access.digest(key)[:16]
