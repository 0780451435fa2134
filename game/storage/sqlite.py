"""Records in a SQLite file, which one server has to itself."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from game.storage.sqlite_file import (
    IS_OWNER,
    connect,
    identify_files,
    open_file,
    remove_old_copies,
    write_copy,
)
from game.storage.store import ROOM, Record, Roll, StorageError, UnusableStoreError, Write, kind_of

FILE_NAME = "wordroom.sqlite3"
# Each save reaches the operating system at once, which is enough to outlive the process.
# Waiting for the disk as well would hold up every room, so that is done this often instead.
FLUSH_SECONDS = 1
_PROBE_BYTES = 32 * 1024
_IS_PART_OF = "key > :owner || '/' AND key < :owner || '0'"  # '0' follows '/'
_UPDATE = "UPDATE records SET revision = revision+1, data = ?, due = ? WHERE key=? AND revision=?"
_INSERT = "INSERT INTO records VALUES (?, ?, 1, ?, ?) ON CONFLICT DO NOTHING"

log = logging.getLogger(__name__)


class _Guard:
    """Lets one task at a time at the database, and turns its errors into the store's."""

    def __init__(self) -> None:
        self.lock = threading.Lock()

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.lock.release()
        if isinstance(error, sqlite3.Error):
            raise StorageError(str(error)) from error


class SqliteStore:
    shared = False

    def __init__(self, folder: Path | None) -> None:
        """Open the store in a folder, creating it if need be. With no folder, use memory."""
        self._path = folder / FILE_NAME if folder else None
        self._db = open_file(self._path) if self._path else connect(":memory:")
        self._files = identify_files(self._path) if self._path else None
        self._trouble: str | None = None  # why nothing that is saved now would be kept
        self._log_holds_deleted_text = False
        self._guard = _Guard()
        self._flushed_at = time.monotonic()
        self._node: str | None = None

    def load(self, key: str) -> Record | None:
        return self.load_changed({key: 0}).get(key)

    def load_changed(self, known: Mapping[str, int]) -> dict[str, Record | None]:
        query = "SELECT revision, due, CAST(data AS BLOB) FROM records WHERE key = ?"
        with self._guard:
            rows = {key: self._db.execute(query, (key,)).fetchone() for key in known}
        return {
            key: row and Record(*row)
            for key, row in rows.items()
            if (row[0] if row else 0) != known[key]
        }

    def save(self, seen: Mapping[str, int], writes: Mapping[str, Write | None]) -> bool:
        self._require_file()
        with self._guard:
            if len(seen) == len(writes) == 1:  # a move: one statement, and so its own transaction
                ((key, write),) = writes.items()
                return self._write(key, seen[key], write)
            with self._db:
                self._db.execute("BEGIN")
                only_read = seen.keys() - writes.keys()
                is_saved = all(self._revision(key) == seen[key] for key in only_read) and all(
                    self._write(key, seen[key], write) for key, write in writes.items()
                )
                if not is_saved:
                    self._db.rollback()
                return is_saved

    def delete(self, owner: str, revision: int) -> bool:
        self._require_file()
        with self._guard:
            if self._revision(owner) != revision:
                return False
            self._db.execute(
                f"DELETE FROM records WHERE key = :owner OR {_IS_PART_OF}", {"owner": owner}
            )
        self._log_holds_deleted_text = True
        return True

    def parts(self, owner: str) -> list[str]:
        return self._keys(_IS_PART_OF, owner=owner)

    def owners(self, kind: str = ROOM) -> list[str]:
        return self._keys(f"kind = :kind AND {IS_OWNER}", kind=kind)

    def count(self, kind: str = ROOM) -> int:
        with self._guard:
            query = f"SELECT count(*) FROM records WHERE kind = ? AND {IS_OWNER}"
            return int(self._db.execute(query, (kind,)).fetchone()[0])

    def due_by(self, time: float, kind: str = ROOM) -> list[str]:
        return self._keys("kind = :kind AND due <= :time", kind=kind, time=time)

    def scrub(self) -> None:
        self._log_holds_deleted_text = True
        self._flush()

    def renew_lease(self, node: str) -> Roll:
        if self._path and time.monotonic() >= self._flushed_at + FLUSH_SECONDS:
            self._flushed_at = time.monotonic()
            self._look_after_files(self._path)
            self._flush()
        was_absent, self._node = self._node != node, node
        return Roll(frozenset({node}), was_absent)

    def check(self) -> None:
        self._require_file()
        with self._guard:
            self._db.execute("REPLACE INTO probe VALUES (1, ?)", (os.urandom(_PROBE_BYTES),))

    def close(self) -> None:
        self._db.close()

    def _write(self, key: str, revision: int, write: Write | None) -> bool:
        """False if the record is not at that revision."""
        if write is None:
            if self._revision(key) != revision:
                return False
            self._db.execute("DELETE FROM records WHERE key = ?", (key,))
            self._log_holds_deleted_text = True
            return True
        if revision:
            return self._db.execute(_UPDATE, (write.data, write.due, key, revision)).rowcount == 1
        return self._db.execute(_INSERT, (key, kind_of(key), write.due, write.data)).rowcount == 1

    def _revision(self, key: str) -> int:
        row = self._db.execute("SELECT revision FROM records WHERE key = ?", (key,)).fetchone()
        return row[0] if row else 0

    def _flush(self) -> None:
        """The write-ahead log keeps old pages until it is cut short, which slows the next saves."""
        mode = "TRUNCATE" if self._log_holds_deleted_text else "PASSIVE"
        with self._guard:
            self._db.execute(f"PRAGMA wal_checkpoint({mode})")  # no disk is touched for no change
        self._log_holds_deleted_text = False

    def _look_after_files(self, path: Path) -> None:
        """SQLite goes on writing to a file that has been deleted, and all is lost when it stops."""
        trouble = None
        try:
            if (files := identify_files(path)) != self._files:
                self._put_files_back(path, files[0])
            remove_old_copies(path, time.time())
        except (OSError, sqlite3.Error, UnusableStoreError) as error:
            trouble = f"{path} is no longer this server's file, so nothing can be saved: {error}"
        if trouble and not self._trouble:
            log.error("%s", trouble)
        self._trouble = trouble

    def _put_files_back(self, path: Path, file_there: int | None) -> None:
        if self._files and file_there not in (None, self._files[0]):
            raise UnusableStoreError("another has taken its place. Restart the server to use that.")
        with self._guard.lock:
            if file_there is None:
                write_copy(self._db, path)
            self._db.close()
            self._files = None  # so that a failure to open it is tried again
            self._db = open_file(path)
            self._files = identify_files(path)
        log.warning("%s was removed, and has been put back. To erase it, stop the server.", path)

    def _require_file(self) -> None:
        if self._trouble:
            raise StorageError(self._trouble)

    def _keys(self, condition: str, **values: object) -> list[str]:
        with self._guard:
            rows = self._db.execute(f"SELECT key FROM records WHERE {condition}", values)
            return [key for (key,) in rows]
