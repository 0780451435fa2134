"""A desk as it is stored, and its limits.

These structures are part of the stored format: any change to them, even a new field, needs a new
VERSION in storage/format.py and a step in storage/migrations/.
"""

import secrets
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.learning.report import Report
from game.learning.support import Support
from game.phrases import Phrase
from game.refusals import RefusalError
from game.rules.setting import Settings
from game.words.entries import Entry

MEGABYTE = 2**20
DAY = 24 * 60 * 60

LONGEST_TITLE = 100
MOST_LISTS = 1000
MOST_CLASSES = 200
MOST_KEYS = 50
MOST_ROOMS = 2000
MOST_STUDENTS = 500  # in a class
MOST_REPORTS = 5000  # in a class
MOST_DELETED_IDS = 5000  # of each kind, remembered so that an old file brings nothing back
LARGEST_DESK = 500 * MEGABYTE
WORDS_IN_A_GROUP = 100

NO_CLASS = "~"  # in place of a class's id, for the reports of rooms that had none

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]
Time = Annotated[float, Meta(ge=0, le=2**33)]
Edits = dict[str, Time]  # when each copy of a list was last edited: see list_versions.py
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
    edits: Edits = {}
    origin: str | None = None  # the id of the list of which this is a second version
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
    waiting: int = 0  # sittings, for the instructor to confirm
    changed_at: float = 0  # its name or one of its switches, on any desk
    active_at: float = 0  # like `used_at`, but on any desk, and an import is not a use
    young: bool = False


class RoomCard(Struct):
    class_id: str | None
    noted_at: float


class Erasure(Struct, frozen=True):
    """What has been deleted, but may still be in reports, rooms or the store's files."""

    class_id: str
    student_ids: tuple[str, ...] = ()  # with none, the whole class


class Key(Struct, omit_defaults=True):
    """One way into a desk: a link, which can be opened anywhere, or one browser's own key."""

    hash: str
    made_at: float
    used_at: float
    browser: str | None = None  # what it is and what it runs on; None for a link
    locks: bool = False  # when idle, since nobody has said that the device is their own


class Desk(Struct, omit_defaults=True):
    format: int
    keys: dict[str, Key]  # none while the desk is being deleted
    created_at: float
    used_at: float
    size: int = 0  # the bytes in its other records
    settings: Settings = {}  # of the last match
    other_settings: dict[str, Settings] = {}  # by mode, of its last match before that
    lists: dict[str, ListCard] = {}
    classes: dict[str, ClassCard] = {}
    rooms: dict[str, RoomCard] = {}
    erasures: list[Erasure] = []
    unfiled_since: float | None = None  # the oldest `filed_at` of the reports with no class
    deleted_lists: dict[str, Edits] = {}  # by origin: the edits that it had
    deleted_classes: dict[str, float] = {}  # the `active_at` that each had

    @property
    def is_empty(self) -> bool:
        has_reports = self.unfiled_since is not None
        return not (self.lists or self.classes or self.rooms or self.erasures or has_reports)


_Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{6,40}\Z")]


class SignIn(Struct, omit_defaults=True):
    """How a student proves who they are. The instructor looks these up, so they are not hashed."""

    # The first is theirs. Any others came with a merge, or from a practice.
    pins: Annotated[list[_Secret], Meta(min_length=1)]
    card: _Secret  # the secret in the QR code of their printed card
    made_at: float
    given_out: bool = False  # after which a name alone claims nothing
    claim: str | None = None  # the hash of the request that was sent the PIN
    # By the hash of each signed-in browser's cookie, oldest first: whether the instructor vouched.
    devices: dict[str, bool] = {}
    former_names: list[str] = []  # hashed: the PIN still goes with them
    locked_until: float = 0  # each wrong PIN moves this on


class Student(Struct, omit_defaults=True):
    """A student on a roster. Their sittings have only their id."""

    name: str
    merged_ids: list[Id] = []  # reports keep the ids that they were made with
    merged_names: list[str] = []
    sign_in: SignIn | None = None
    changed_at: Time = 0  # when they were last renamed or merged into, on any desk
    support: Support = Support()
    support_set_at: Time = 0


class Register(Struct, omit_defaults=True):
    """A class's students."""

    students: dict[str, Student] = {}
    newcomers: dict[str, Student] = {}  # have joined a room but not yet played, oldest first
    deleted_ids: list[str] = []  # so that importing an old file brings nobody back


class Decision(Struct, frozen=True):
    """The instructor's word on whose a sitting is. It outranks the room's."""

    at: Time
    student_id: Id | None  # with none, the sitting is discarded


class Work(Struct, array_like=True):
    """One sitting's attempts, compressed: one instructor's year has a million."""

    attempts: int
    counting: int  # those that bear on where the student stands
    data: bytes  # a `History`


class KeptReport(Struct, omit_defaults=True):
    """A match on a desk. A field that is added to `Report` or `Sitting` is kept and exported."""

    report: Report  # its sittings' attempts are in `work`
    revised_at: float  # of two copies that disagree, the later is right
    work: dict[str, Work] = {}  # by `client_id`
    decisions: dict[str, Decision] = {}  # likewise


class ReportCard(Struct):
    """What can be told of a report without reading it."""

    at: float
    mode: str
    list_id: str | None
    title: str | None
    language: str | None
    sittings: int = 0
    waiting: int = 0  # those that have attempts, and are not confirmed
    attempts: int = 0  # in those that are confirmed
    counting: int = 0
    groups: list[int] = []  # that its words are in
    checksum: int = 0
    filed_at: float = 0  # when it last changed on this desk


class ReportIndex(Struct, omit_defaults=True):
    reports: dict[str, ReportCard] = {}
    items: list[str] = []  # as the class first met them. Each WORDS_IN_A_GROUP are a group.
    moved: dict[str, str] = {}  # of NO_CLASS: the class that a report went to, or "" if deleted


class WordTotals(Struct, array_like=True):
    entry: Entry  # as it was last played
    list_id: str | None
    language: str | None
    firsts: list[int]  # students, by their first result, in the order of RESULTS
    known: int = 0  # students who know it now


class StudentTotals(Struct, array_like=True):
    points: int = 0
    known: int = 0
    seen: int = 0
    first_tries: dict[str, tuple[int, int]] = {}  # by report: words known, and words tried
    cells: bytes = b""  # a `Cell` by item, as compressed JSON that a reply can use as it is
    source: bytes = b""  # changes with this student's work


class Digest(Struct):
    """Where a class stands on one group of its words: see digests.py."""

    source: bytes = b""
    words: dict[str, WordTotals] = {}
    students: dict[str, StudentTotals] = {}


def later(before: float, now: float) -> float:
    """The time of a change, which must follow the last one even if the clock does not."""
    return max(now, before + 0.001)


def new_id() -> str:
    return secrets.token_hex(6)


def not_found(why: Phrase) -> RefusalError:
    return RefusalError("not_found", why)


def over_limit(why: Phrase) -> RefusalError:
    return RefusalError("too_large", why)
