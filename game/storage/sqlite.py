"""Rooms in a SQLite file, which one server has to itself."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.storage import format
from game.storage.store import Record, Roll, StorageError, UnusableStoreError

FILE_NAME = "wordroom.sqlite3"
# Each save reaches the operating system at once, which is enough to outlive the process.
# Waiting for the disk as well would hold up every room, so that is done this often instead.
FLUSH_SECONDS = 1
_PROBE_BYTES = 32 * 1024
_SET_UP = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY, revision INTEGER NOT NULL, due REAL NOT NULL, data BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS words (code TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, data BLOB);
    PRAGMA user_version = {format.VERSION};
    COMMIT;
    PRAGMA wal_checkpoint(TRUNCATE);
"""


class SqliteStore:
    shared = False

    def __init__(self, folder: Path | None) -> None:
        """Open the store in a folder, creating it if need be. With no folder, use memory."""
        self._db = _open(folder / FILE_NAME) if folder else _connect(":memory:")
        self._lock = threading.Lock()
        self._flushed_at = time.monotonic()
        self._node: str | None = None

    def load(self, code: str) -> Record | None:
        with self._transaction() as db:
            query = "SELECT revision, due, CAST(data AS BLOB) FROM rooms WHERE code = ?"
            row = db.execute(query, (code,)).fetchone()
        return Record(*row) if row else None

    def load_words(self, code: str) -> bytes | None:
        with self._transaction() as db:
            row = db.execute("SELECT data FROM words WHERE code = ?", (code,)).fetchone()
        return row[0] if row else None

    def save(self, code: str, record: Record, words: bytes | None = None) -> bool:
        values: tuple[object, ...]
        if record.revision == 1:
            query = "INSERT OR IGNORE INTO rooms (revision, due, data, code) VALUES (?, ?, ?, ?)"
            values = (*record, code)
        else:
            query = "UPDATE rooms SET (revision, due, data) = (?, ?, ?) WHERE code=? AND revision=?"
            values = (*record, code, record.revision - 1)
        with self._transaction() as db:
            saved = db.execute(query, values).rowcount == 1
            if saved and words is not None:
                db.execute("REPLACE INTO words VALUES (?, ?)", (code, words))
        return saved

    def delete(self, code: str, revision: int) -> bool:
        with self._transaction() as db:
            query = "DELETE FROM rooms WHERE code = ? AND revision = ?"
            deleted = db.execute(query, (code, revision)).rowcount == 1
            if deleted:
                db.execute("DELETE FROM words WHERE code = ?", (code,))
        return deleted

    def count(self) -> int:
        with self._transaction() as db:
            return int(db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def due_by(self, time: float) -> list[str]:
        with self._transaction() as db:
            return [
                code for (code,) in db.execute("SELECT code FROM rooms WHERE due <= ?", (time,))
            ]

    def attend(self, node: str) -> Roll:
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

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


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
