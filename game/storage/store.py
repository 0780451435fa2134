"""What the service asks of a store. Rooms and lists are opaque bytes here."""

from typing import NamedTuple, Protocol


class StorageError(Exception):
    """The store cannot be used just now."""


class UnusableStoreError(Exception):
    """The store cannot be opened, and has been left as it was. The message says what to do."""


class Record(NamedTuple):
    revision: int  # 1 for a new room, then one more with each save
    due: float  # when the room next needs waking
    data: bytes


class Roll(NamedTuple):
    """The answer to a roll call of server processes."""

    present: frozenset[str]
    was_absent: bool  # the caller's own lease had run out, or is new


class Store(Protocol):
    shared: bool  # other processes may use it too

    def load(self, code: str) -> Record | None: ...

    def load_words(self, code: str) -> bytes | None: ...

    def save(self, code: str, record: Record, words: bytes | None = None) -> bool:
        """Store all of it, or none: False unless the stored revision is the one before."""

    def delete(self, code: str, revision: int) -> bool:
        """Remove a room and its list, unless it has changed since that revision."""

    def count(self) -> int: ...

    def due_by(self, time: float) -> list[str]:
        """The rooms that need waking by then. With infinity, every room."""

    def attend(self, node: str) -> Roll:
        """Renew a process's lease and do the store's chores. Called a few times a second."""

    def check(self) -> None:
        """Raise StorageError unless a room could be saved now."""

    def close(self) -> None: ...
