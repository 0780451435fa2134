"""Records in a SQLite file, which one server has to itself."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from game.storage import format
from game.storage.store import ROOM, Record, Roll, StorageError, UnusableStoreError, Write, kind_of

FILE_NAME = "wordroom.sqlite3"
# Each save reaches the operating system at once, which is enough to outlive the process.
# Waiting for the disk as well would hold up every room, so that is done this often instead.
FLUSH_SECONDS = 1
_PROBE_BYTES = 32 * 1024
_IS_OWNER = "instr(key, '/') = 0"
_IS_PART_OF = "key > :owner || '/' AND key < :owner || '0'"  # '0' follows '/'
# The two tables of format 1 are made if they are missing, so that one script suits every file.
_SET_UP = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS records (
        key TEXT PRIMARY KEY, kind TEXT NOT NULL,
        revision INTEGER NOT NULL, due REAL NOT NULL, data BLOB NOT NULL
    );
    CREATE INDEX IF NOT EXISTS owners ON records (kind) WHERE {_IS_OWNER};
    CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, data BLOB);
    CREATE TABLE IF NOT EXISTS rooms (code, revision, due, data);
    CREATE TABLE IF NOT EXISTS words (code, data);
    INSERT INTO records SELECT code, '{ROOM}', revision, due, data FROM rooms;
    INSERT INTO records SELECT code || '/words', '{ROOM}', 1, 9e999, data FROM words;
    DROP TABLE rooms;
    DROP TABLE words;
    PRAGMA user_version = {format.VERSION};
    COMMIT;
    PRAGMA wal_checkpoint(TRUNCATE);
"""
_UPDATE = "UPDATE records SET revision = revision + 1, data = ?, due = ? WHERE key = ?"


class SqliteStore:
    shared = False

    def __init__(self, folder: Path | None) -> None:
        """Open the store in a folder, creating it if need be. With no folder, use memory."""
        self._db = _open(folder / FILE_NAME) if folder else _connect(":memory:")
        self._lock = threading.Lock()
        self._flushed_at = time.monotonic()
        self._node: str | None = None

    def load(self, key: str) -> Record | None:
        return self.load_changed({key: 0}).get(key)

    def load_changed(self, known: Mapping[str, int]) -> dict[str, Record | None]:
        query = "SELECT revision, due, CAST(data AS BLOB) FROM records WHERE key = ?"
        with self._transaction() as db:
            rows = {key: db.execute(query, (key,)).fetchone() for key in known}
        return {
            key: row and Record(*row)
            for key, row in rows.items()
            if (row[0] if row else 0) != known[key]
        }

    def save(self, seen: Mapping[str, int], writes: Mapping[str, Write | None]) -> bool:
        with self._transaction() as db:
            if any(_revision(db, key) != revision for key, revision in seen.items()):
                return False
            for key, write in writes.items():
                if write is None:
                    db.execute("DELETE FROM records WHERE key = ?", (key,))
                elif seen[key]:
                    db.execute(_UPDATE, (*write, key))
                else:
                    values = (key, kind_of(key), write.due, write.data)
                    db.execute("INSERT INTO records VALUES (?, ?, 1, ?, ?)", values)
        return True

    def delete(self, owner: str, revision: int) -> bool:
        with self._transaction() as db:
            if _revision(db, owner) != revision:
                return False
            db.execute(f"DELETE FROM records WHERE key = :owner OR {_IS_PART_OF}", {"owner": owner})
        return True

    def parts(self, owner: str) -> list[str]:
        return self._keys(_IS_PART_OF, owner=owner)

    def owners(self, kind: str = ROOM) -> list[str]:
        return self._keys(f"kind = :kind AND {_IS_OWNER}", kind=kind)

    def count(self, kind: str = ROOM) -> int:
        with self._transaction() as db:
            query = f"SELECT count(*) FROM records WHERE kind = ? AND {_IS_OWNER}"
            return int(db.execute(query, (kind,)).fetchone()[0])

    def due_by(self, time: float, kind: str = ROOM) -> list[str]:
        return self._keys("kind = :kind AND due <= :time", kind=kind, time=time)

    def scrub(self) -> None:
        with self._transaction() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def renew_lease(self, node: str) -> Roll:
        if time.monotonic() >= self._flushed_at + FLUSH_SECONDS:
            self._flushed_at = time.monotonic()
            with self._transaction() as db:
                db.execute("PRAGMA wal_checkpoint")  # touches no disk if nothing has changed
        was_absent, self._node = self._node != node, node
        return Roll(frozenset({node}), was_absent)

    def check(self) -> None:
        with self._transaction() as db:
            db.execute("REPLACE INTO probe VALUES (1, ?)", (os.urandom(_PROBE_BYTES),))

    def close(self) -> None:
        self._db.close()

    def _keys(self, condition: str, **values: object) -> list[str]:
        with self._transaction() as db:
            rows = db.execute(f"SELECT key FROM records WHERE {condition}", values)
            return [key for (key,) in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


def _revision(db: sqlite3.Connection, key: str) -> int:
    row = db.execute("SELECT revision FROM records WHERE key = ?", (key,)).fetchone()
    return row[0] if row else 0


def _open(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds students' names
        format.require_readable(_stored_version(path), str(path))
        return _connect(str(path))
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", None) == "SQLITE_BUSY":
            problem = f"Another Wordroom server is using {path}. Stop it"
        else:
            problem = f"Cannot open {path}: {error}. Mend or move it"
        raise UnusableStoreError(f"{problem}, or choose another --data-dir.") from error


def _stored_version(path: Path) -> int:
    """Read from the file's header, because merely opening it with SQLite may write to it."""
    with path.open("rb") as file:
        header = file.read(64)
    # Set-up ends with a checkpoint, so the version is never only in the write-ahead log.
    return int.from_bytes(header[60:]) if header.startswith(b"SQLite format 3") else 0


def _connect(name: str) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=0.5, check_same_thread=False)
    try:
        db.executescript(_SET_UP)
    except sqlite3.Error:
        db.close()
        raise
    return db
