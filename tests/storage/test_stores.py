"""One suite for every store."""

import math

import pytest

from game.storage.redis import RedisStore
from game.storage.sqlite import SqliteStore
from game.storage.store import Record
from tests.support.redis import RedisServer

FIRST, SECOND = Record(1, 10.5, b"first"), Record(2, 1_800_000_000.123456, b"\x00second\xff")


@pytest.fixture(params=["sqlite", "redis"])
def open_store(request, tmp_path):
    if request.param == "sqlite":
        yield lambda: SqliteStore(tmp_path)
    else:
        with RedisServer(tmp_path) as redis:
            yield lambda: RedisStore(redis.url)


@pytest.fixture
def store(open_store):
    store = open_store()
    yield store
    store.close()


def test_a_room_and_its_list_outlast_the_process(open_store):
    store = open_store()
    assert store.save("BBBBBB", FIRST, b"words")
    assert store.save("BBBBBB", SECOND)
    store.close()
    store = open_store()
    assert (store.load("BBBBBB"), store.load_words("BBBBBB")) == (SECOND, b"words")
    assert (store.load("CCCCCC"), store.load_words("CCCCCC")) == (None, None)
    store.close()


def test_a_save_from_a_stale_revision_stores_nothing(store):
    assert not store.save("BBBBBB", SECOND)
    assert store.save("BBBBBB", FIRST)
    assert not store.save("BBBBBB", FIRST._replace(data=b"rival"), b"words")
    assert not store.save("BBBBBB", SECOND._replace(revision=3), b"words")
    assert (store.load("BBBBBB"), store.load_words("BBBBBB")) == (FIRST, None)


def test_deleting_needs_the_current_revision_and_takes_the_list(store):
    store.save("BBBBBB", FIRST, b"words")
    store.save("BBBBBB", SECOND)
    assert not store.delete("BBBBBB", 1)
    assert store.delete("BBBBBB", 2)
    assert (store.count(), store.load_words("BBBBBB"), store.due_by(math.inf)) == (0, None, [])


def test_rooms_are_found_by_their_deadlines(store):
    store.save("BBBBBB", FIRST)
    store.save("CCCCCC", FIRST)
    store.save("CCCCCC", SECOND)
    assert (store.due_by(10), store.due_by(10.5)) == ([], ["BBBBBB"])
    assert (sorted(store.due_by(math.inf)), store.count()) == (["BBBBBB", "CCCCCC"], 2)


def test_a_process_is_present_from_its_first_roll_call(store):
    assert store.attend("one") == ({"one"}, True)
    assert store.attend("one") == ({"one"}, False)


def test_a_health_check_leaves_the_rooms_alone(store):
    store.save("BBBBBB", FIRST)
    store.check()
    assert (store.count(), store.load("BBBBBB")) == (1, FIRST)
