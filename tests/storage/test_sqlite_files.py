"""What is in the SQLite store's folder, while the store is open."""

import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from game.storage import format, sqlite
from game.storage.sqlite import FILE_NAME, SqliteStore
from game.storage.sqlite_file import StoreInUseError, open_file
from game.storage.store import StorageError, Write

NAME = b"Zebedee Quirk"
OLDER = format.VERSION - 1
COPY = f"wordroom.format-{OLDER}.sqlite3"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(folder, monkeypatch):
    """It holds a name in a room and in a part of one, and does its chores at every beat."""
    monkeypatch.setattr(sqlite, "FLUSH_SECONDS", 0)
    with closing(SqliteStore(folder)) as store:
        store.save({"BBBBBB": 0}, {"BBBBBB": Write(b"room")})
        store.save({"BBBBBB/1": 0}, {"BBBBBB/1": Write(NAME * 1000)})
        store.renew_lease("node")
        assert files_with_the_name(folder) == {FILE_NAME, f"{FILE_NAME}-wal"}
        yield store


def files_with_the_name(folder):
    return {path.name for path in folder.iterdir() if NAME in path.read_bytes()}


def test_an_overwritten_name_is_in_no_file_after_a_scrub(store, folder):
    store.save({"BBBBBB/1": 1}, {"BBBBBB/1": Write(b"Sam")})
    store.scrub()
    assert not files_with_the_name(folder)


@pytest.mark.parametrize(
    "delete",
    [
        lambda store: store.delete("BBBBBB", 1),
        lambda store: store.save({"BBBBBB/1": 1}, {"BBBBBB/1": None}),
    ],
    ids=["room", "part"],
)
def test_a_deleted_name_is_in_no_file_after_the_next_beat(store, folder, delete):
    assert delete(store)
    store.renew_lease("node")
    assert not files_with_the_name(folder)


def test_a_flush_reaches_the_disk_itself_on_macos(tmp_path):
    with closing(open_file(tmp_path / FILE_NAME)) as db:
        assert db.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("victim", [None, FILE_NAME, f"{FILE_NAME}-wal"])
def test_files_that_are_deleted_are_put_back_whole(store, folder, tmp_path, caplog, victim):
    if victim:
        (folder / victim).unlink()
    else:
        shutil.rmtree(folder)
    store.save({"CCCCCC": 0}, {"CCCCCC": Write(b"before it is noticed")})
    store.renew_lease("node")
    store.renew_lease("node")
    store.save({"DDDDDD": 0}, {"DDDDDD": Write(b"after")})
    assert caplog.text.count("has been put back") == 1
    assert (folder / FILE_NAME).stat().st_mode & 0o077 == 0
    with closing(SqliteStore(shutil.copytree(folder, tmp_path / "after a crash"))) as later:
        assert sorted(later.owners()) == ["BBBBBB", "CCCCCC", "DDDDDD"]
        assert later.load("BBBBBB/1").data == NAME * 1000


def test_another_file_in_its_place_is_left_alone_and_saves_are_refused(store, folder, caplog):
    shutil.rmtree(folder)
    with closing(SqliteStore(folder)) as other:
        other.save({"CCCCCC": 0}, {"CCCCCC": Write(b"another server's")})
        store.renew_lease("node")
        for attempt in (store.check, lambda: store.save({"BBBBBB": 1}, {"BBBBBB": Write(b"")})):
            with pytest.raises(StorageError, match="another has taken its place"):
                attempt()
        store.close()
        assert (folder / f"{FILE_NAME}-wal").exists()
    assert "Restart the server" in caplog.text
    with closing(SqliteStore(folder)) as later:
        assert later.owners() == ["CCCCCC"]


@pytest.fixture
def older_server(tmp_path):
    """Running, with a save that is only in its log."""
    SqliteStore(tmp_path / "older").close()
    with closing(sqlite3.connect(tmp_path / "older" / FILE_NAME, isolation_level=None)) as db:
        db.executescript(
            f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version = {OLDER};"
            "PRAGMA wal_checkpoint(TRUNCATE);"
        )
        db.execute("INSERT INTO records VALUES ('BBBBBB', 'room', 1, 0, ?)", (NAME,))
        yield tmp_path / "older"


def test_an_older_store_is_copied_aside_whole_and_once(older_server, folder):
    shutil.copytree(older_server, folder)
    for revision in (1, 2):
        with closing(SqliteStore(folder)) as store:
            assert store.save({"BBBBBB": revision}, {"BBBBBB": Write(b"migrated")})
    assert {path.name for path in folder.iterdir()} == {FILE_NAME, COPY}
    assert (folder / COPY).stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(folder / COPY)) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (OLDER,)
        assert copy.execute("SELECT data FROM records").fetchall() == [(NAME,)]


def test_a_store_that_an_older_server_is_using_is_not_copied(older_server):
    with pytest.raises(StoreInUseError):
        SqliteStore(older_server)
    assert not list(older_server.glob("*format*"))


@pytest.mark.parametrize(("days", "is_kept"), [(13.9, True), (14.1, False)])
def test_the_copy_goes_after_two_weeks(older_server, folder, monkeypatch, days, is_kept):
    monkeypatch.setattr(sqlite, "FLUSH_SECONDS", 0)
    with closing(SqliteStore(shutil.copytree(older_server, folder))) as store:
        made = time.time() - days * 24 * 60 * 60
        os.utime(folder / COPY, (made, made))
        store.renew_lease("node")
    assert (folder / COPY).exists() == is_kept
