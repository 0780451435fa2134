"""What each student made of each word in one match. Rooms write it, and desks keep it."""

from msgspec import Struct

from game.learning.attempts import Attempt
from game.learning.marking import Marking
from game.words.entries import Entry


class Sitting(Struct, omit_defaults=True):
    """One seat's work in one match."""

    client_id: str
    name: str
    team: int | None = None
    points: int = 0
    attempts: list[Attempt] = []  # oldest first
    student_id: str | None = None  # who they are in a desk's class
    confirmed: bool = True  # false for work under a name alone, at home or before a sign-in
    claimed: bool = False  # its seat was the first to use the name, and so got the PIN
    device: str | None = None  # the hash of its browser's cookie
    shown: dict[str, float] = {}  # as in a `History`
    handed_in_at: float | None = None  # in a test
    out_of: int | None = None  # likewise: how many of its words they were given


class Report(Struct, omit_defaults=True):
    id: str  # the same at every reading of one match, and different for every other
    mode: str
    at: float  # when the match began
    list_id: str | None = None  # a desk's list, or else a bundled one
    title: str | None = None
    language: str | None = None
    words: list[Entry] = []
    sittings: list[Sitting] = []  # people only, with those who have left
    marking: Marking | None = None  # if it is a test
    terms: str = ""  # the same for two matches whose points can be compared
