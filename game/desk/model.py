"""A desk as it is stored, and its limits.

These structures are under the promise of storage/format.py: a field may be added if it has a
default, and every version must open tests/fixtures/desks/.
"""

import secrets
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from game.learning.attempts import RESULTS
from game.phrases import Phrase
from game.refusals import RefusalError
from game.rules.setting import Settings
from game.words.entries import Entry

MEGABYTE = 2**20
DAY = 24 * 60 * 60

LONGEST_TITLE = 100
MOST_LISTS = 1000
MOST_CLASSES = 200
MOST_ROOMS = 2000
MOST_STUDENTS = 500  # in a class
MOST_REPORTS = 5000  # in a class
LARGEST_DESK = 200 * MEGABYTE

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]
Accents = Literal["nearly", "ignore", "strict"]
Articles = Literal["nearly", "optional", "required"]


class ListCard(Struct, omit_defaults=True):
    """All of a list but its words, which are a record of their own."""

    title: str
    language: str | None
    count: int
    fingerprint: str  # of the words
    revision: int
    updated_at: float
    unplayable: list[int] = []  # the positions of rows that are kept, but never dealt
    share: str | None = None
    imported_edit: float | None = None  # `updated_at` in the last file that brought this list
    imported_revision: int | None = None  # any other revision means that it was edited here
    accents: Accents = "nearly"
    articles: Articles = "nearly"
    unit_count: int = 0


class ClassCard(Struct, omit_defaults=True):
    """All that the desk's front page shows of a class."""

    name: str
    used_at: float
    roster_only: bool = False
    students: int = 0
    reports: int = 0


class RoomCard(Struct):
    class_id: str | None
    noted_at: float


class Erasure(Struct, frozen=True):
    """What has been deleted, but may still be in reports, rooms or the store's files."""

    class_id: str
    student_ids: tuple[str, ...] = ()  # with none, the whole class


class Desk(Struct, omit_defaults=True):
    format: int
    key_hash: str | None  # None while the desk is being deleted
    created_at: float
    used_at: float
    size: int = 0  # the bytes in its other records
    settings: Settings = {}  # of the last match
    other_settings: dict[str, Settings] = {}  # by mode, of its last match before that
    lists: dict[str, ListCard] = {}
    classes: dict[str, ClassCard] = {}
    rooms: dict[str, RoomCard] = {}
    erasures: list[Erasure] = []

    @property
    def is_empty(self) -> bool:
        return not (self.lists or self.classes or self.rooms or self.erasures)


class SignIn(Struct, omit_defaults=True):
    """How a student proves who they are. The instructor looks these up, so they are not hashed."""

    pins: list[str]  # the first is theirs; any others came with a merge
    card: str  # the secret in the QR code of their printed card
    made_at: float
    given_out: bool = False  # after which a name alone claims nothing
    claim: str | None = None  # the hash of the request that was sent the PIN
    devices: list[str] = []  # the hashes of signed-in browsers' cookies, oldest first
    former_names: list[str] = []  # hashed: the PIN still goes with them
    locked_until: float = 0  # each wrong PIN moves this on


class Student(Struct, omit_defaults=True):
    """A student on a roster. This is the only place in a desk that has their name."""

    name: str
    merged_ids: list[Id] = []  # reports keep the ids that they were made with
    merged_names: list[str] = []
    sign_in: SignIn | None = None


class ReportCard(Struct, array_like=True):
    at: float
    mode: str
    list_id: str | None
    title: str | None
    language: str | None
    attempts: int


class Register(Struct, omit_defaults=True):
    """A class's students, and the index of its reports."""

    students: dict[str, Student] = {}
    newcomers: dict[str, Student] = {}  # have joined a room but not yet played, oldest first
    reports: dict[str, ReportCard] = {}
    deleted_ids: list[str] = []  # so that importing an old file brings nobody back


class Try(Struct, array_like=True, gc=False):
    """An attempt, in a few bytes: one instructor's year has a million."""

    word: Annotated[int, Meta(ge=0)]  # its position in the sheet
    result: Annotated[int, Meta(ge=0, lt=len(RESULTS))]  # its position in RESULTS
    seconds: Annotated[int, Meta(ge=-(2**31), lt=2**31)]  # since the match began
    wrong: tuple[str, ...]


class Row(Struct, array_like=True):
    points: Annotated[int, Meta(ge=-(2**31), lt=2**31)]
    tries: list[Try]  # oldest first


Rows = TypeVar("Rows")  # Row, or Raw to put off decoding


class Sheet(Struct, Generic[Rows]):
    """One match's words, and what each student made of them, by the student's id."""

    words: list[Entry]
    rows: dict[str, Rows]


def new_id() -> str:
    return secrets.token_hex(6)


def not_found(why: Phrase) -> RefusalError:
    return RefusalError("not_found", why)


def over_limit(why: Phrase) -> RefusalError:
    return RefusalError("too_large", why)
