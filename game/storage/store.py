"""What is asked of a store: opaque records, saved together or not at all.

A key is `OWNER`, or `OWNER/part` for a record that belongs to another. An owner is a room's code,
or `KIND:id` for any other kind of thing.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from msgspec import Struct

ROOM = "room"
NEVER = math.inf


class StorageError(Exception):
    """The store cannot be used just now."""


class UnusableStoreError(Exception):
    """The store cannot be opened, and has been left as it was. The message says what to do."""


class Record(Struct, frozen=True):
    revision: int  # 1 for a new record, then one more with each save
    due: float  # when it next needs attention
    data: bytes


class Write(Struct, frozen=True):
    data: bytes
    due: float = NEVER


class Roll(NamedTuple):
    """The answer to a roll call of server processes."""

    present: frozenset[str]
    was_absent: bool  # the caller's own lease had run out, or is new


class Store(Protocol):
    shared: bool  # other processes may use it too

    def load(self, key: str) -> Record | None: ...

    def load_changed(self, known: Mapping[str, int]) -> dict[str, Record | None]:
        """Of one owner's records, those whose revision is not this one; 0 stands for absent."""

    def save(self, seen: Mapping[str, int], writes: Mapping[str, Write | None]) -> bool:
        """Write one owner's records, or delete those given as None: all of them, or none.

        `seen` has the revision of each record that was read, and of each that is written; 0 stands
        for absent. If any has changed since, the answer is False.
        """

    def delete(self, owner: str, revision: int) -> bool:
        """Remove an owner and all its parts, unless its own record has changed."""

    def parts(self, owner: str) -> list[str]:
        """The keys of an owner's parts."""

    def owners(self, kind: str = ROOM) -> list[str]: ...

    def count(self, kind: str = ROOM) -> int: ...

    def due_by(self, time: float, kind: str = ROOM) -> list[str]:
        """The keys of the records that need attention by then."""

    def scrub(self) -> None:
        """Get what has been deleted or overwritten out of the store's files."""

    def renew_lease(self, node: str) -> Roll:
        """Say that a process is alive, and do the store's chores. Called a few times a second."""

    def check(self) -> None:
        """Raise StorageError unless a record could be saved now."""

    def close(self) -> None: ...


def owner_of(key: str) -> str:
    return key.partition("/")[0]


def kind_of(key: str) -> str:
    kind, colon, _ = owner_of(key).partition(":")
    return kind if colon else ROOM
