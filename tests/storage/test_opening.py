"""A store that must not be used is refused and left as it was; any other opens."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
import redis

from game.storage import format
from game.storage.redis import RedisStore
from game.storage.sqlite import FILE_NAME, SqliteStore
from game.storage.store import StorageError, UnusableStoreError, Write
from tests.support.programs import wait_until
from tests.support.redis import RedisServer


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_refused_untouched(folder, reason):
    before = contents(folder)
    with pytest.raises(UnusableStoreError, match=reason):
        SqliteStore(folder)
    assert contents(folder) == before


def test_a_file_from_a_newer_version(tmp_path):
    SqliteStore(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute(f"PRAGMA user_version = {format.VERSION + 1}")
    assert_refused_untouched(tmp_path, "newer Wordroom")


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"my lesson plan" * 100)
    assert_refused_untouched(tmp_path, "not a database")


def test_a_redis_from_a_newer_version(tmp_path):
    with RedisServer(tmp_path) as server, redis.Redis.from_url(server.url) as client:
        client.set("wordroom:format", format.VERSION + 1)
        with pytest.raises(UnusableStoreError, match="newer Wordroom"):
            RedisStore(server.url)
        assert client.keys() == [b"wordroom:format"]


def test_an_older_server_is_made_to_refuse_a_redis_that_this_one_has_opened(tmp_path):
    with RedisServer(tmp_path) as server, redis.Redis.from_url(server.url) as client:
        client.set("wordroom:format", 1)
        RedisStore(server.url).close()
        assert int(client.get("wordroom:format")) == format.VERSION


def test_a_write_that_timed_out_does_not_happen_when_redis_wakes(tmp_path):
    with RedisServer(tmp_path) as server, closing(RedisStore(server.url)) as store:
        store.save({"BBBBBB": 0}, {"BBBBBB": Write(b"first")})
        server.hang()
        with pytest.raises(StorageError):
            store.save({"BBBBBB": 1}, {"BBBBBB": Write(b"refused")})
        server.wake()
        with redis.Redis.from_url(server.url) as client:
            wait_until(lambda: client.info("commandstats")["cmdstat_evalsha"]["calls"] == 3)
            assert client.hget("wordroom:room:BBBBBB", "data") == b"first"


def test_a_file_left_in_mid_checkpoint_is_not_mistaken_for_a_damaged_one(tmp_path):
    live, crashed = tmp_path / "live", tmp_path / "crashed"
    with closing(SqliteStore(live)) as store:
        store.save({"BBBBBB": 0}, {"BBBBBB": Write(b"x" * 100_000)})
        shutil.copytree(live, crashed)
    # A checkpoint writes the first page, with the new size, before the pages that it counts.
    with (crashed / FILE_NAME).open("r+b") as file:
        file.write((live / FILE_NAME).read_bytes()[:4096])
    with closing(SqliteStore(crashed)) as store:
        assert store.load("BBBBBB").data == b"x" * 100_000


def test_a_scrub_gets_a_deleted_name_out_of_rediss_files(tmp_path):
    def files_with_the_name():
        found = set()
        for path in filter(Path.is_file, tmp_path.rglob("*")):
            with suppress(FileNotFoundError):  # Redis is replacing them
                found |= {path.suffix} if b"Zebedee" in path.read_bytes() else set()
        return found

    with RedisServer(tmp_path) as server, closing(RedisStore(server.url)) as store:
        store.save({"BBBBBB": 0}, {"BBBBBB": Write(b"Zebedee")})
        with redis.Redis.from_url(server.url) as client:
            client.save()
        assert files_with_the_name() == {".aof", ".rdb"}
        store.delete("BBBBBB", 1)
        store.scrub()
        store.renew_lease("node")
        wait_until(lambda: not files_with_the_name())
