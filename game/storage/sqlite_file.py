"""The SQLite file itself: opening it, setting it up, and copying it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from game.storage import format
from game.storage.store import ROOM, UnusableStoreError

IS_OWNER = "instr(key, '/') = 0"
# Long enough to teach with a new version. No longer, because no deletion reaches such a copy.
OLD_COPY_DAYS = 14
_BUSY_SECONDS = 0.5
# The two tables of format 1 are made if they are missing, so that one script suits every file.
_SET_UP = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA checkpoint_fullfsync = ON;  -- or macOS leaves a flush in the drive's cache
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS records (
        key TEXT PRIMARY KEY, kind TEXT NOT NULL,
        revision INTEGER NOT NULL, due REAL NOT NULL, data BLOB NOT NULL
    );
    CREATE INDEX IF NOT EXISTS owners ON records (kind) WHERE {IS_OWNER};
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


class StoreInUseError(UnusableStoreError):
    pass


def identify_files(path: Path) -> tuple[int | None, ...]:
    """The numbers of the database's file and of its log; None for one that is not there."""
    return tuple(each.stat().st_ino if each.exists() else None for each in (path, _log_of(path)))


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def write_copy(db: sqlite3.Connection, path: Path) -> None:
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    _create(draft)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
        _log_of(path).unlink(missing_ok=True)  # it belongs to the file that has gone
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_aside(path: Path, version: int) -> None:
    """Through SQLite, since after a crash the last saves are only in the log."""
    with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as db:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT;")
        if db.execute("PRAGMA user_version").fetchone() == (version,):  # no other start was first
            write_copy(db, path.with_stem(f"{path.stem}.format-{version}"))


def old_copies(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{path.stem}.format-*"))


def remove_old_copies(path: Path, now: float) -> None:
    for copy in old_copies(path):
        with suppress(OSError):  # on Windows, someone has it open
            if now > copy.stat().st_mtime + OLD_COPY_DAYS * 24 * 60 * 60:
                copy.unlink()


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds students' names


def open_file(path: Path) -> sqlite3.Connection:
    try:
        _create(path)
        version = _stored_version(path)
        format.require_readable(version, str(path))
        if 0 < version < format.VERSION:
            _copy_aside(path, version)
        return connect(str(path))
    except (OSError, sqlite3.Error) as error:
        cause, way_out = getattr(error, "sqlite_errorname", None), "or choose another --data-dir."
        if cause == "SQLITE_BUSY":
            problem = f"Another Wordroom server is using {path}. Stop it, {way_out}"
            raise StoreInUseError(problem) from error
        advice = "Make room on the disk" if cause == "SQLITE_FULL" else "Mend or move it"
        raise UnusableStoreError(f"Cannot open {path}: {error}. {advice}, {way_out}") from error


def _stored_version(path: Path) -> int:
    """Read from the file's header, because merely opening it with SQLite may write to it."""
    with path.open("rb") as file:
        header = file.read(64)
    # Set-up ends with a checkpoint, so the version is never only in the write-ahead log.
    return int.from_bytes(header[60:]) if header.startswith(b"SQLite format 3") else 0


def connect(name: str) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=_BUSY_SECONDS, check_same_thread=False, isolation_level=None)
    try:
        db.executescript(_SET_UP)
    except sqlite3.Error:
        db.close()
        raise
    return db
