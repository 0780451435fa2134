"""One suite for every store."""

import pytest

from game.storage.redis import RedisStore
from game.storage.sqlite import SqliteStore
from game.storage.store import NEVER, Record, Write
from tests.support.redis import RedisServer

ROOM, BOARD, WORDS = "BBBBBB", "BBBBBB/b1", "BBBBBB/words"
FIRST, SECOND = Write(b"first", 10.5), Write(b"\x00second\xff", 1_800_000_000.123456)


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


def add(store, *keys, write=FIRST):
    for key in keys:
        assert store.save({key: 0}, {key: write})


def test_records_outlast_the_process(open_store):
    store = open_store()
    assert store.save({ROOM: 0, WORDS: 0}, {ROOM: FIRST, WORDS: Write(b"words")})
    assert store.save({ROOM: 1}, {ROOM: SECOND})
    store.close()
    store = open_store()
    assert store.load(ROOM) == Record(2, SECOND.due, SECOND.data)
    assert store.load(WORDS) == Record(1, NEVER, b"words")
    assert (store.load("CCCCCC"), store.load(BOARD)) == (None, None)
    store.close()


@pytest.mark.parametrize("seen", [{ROOM: 0, BOARD: 1}, {ROOM: 2, BOARD: 1}, {ROOM: 1, BOARD: 2}])
def test_nothing_is_stored_if_anything_that_was_read_has_changed(store, seen):
    add(store, ROOM, BOARD)
    assert not store.save({**seen, WORDS: 0}, {WORDS: SECOND, BOARD: None})
    assert (store.load(BOARD).data, store.load(WORDS)) == (FIRST.data, None)


def test_only_what_has_changed_is_loaded(store):
    add(store, ROOM, BOARD, WORDS)
    assert store.save({BOARD: 1, WORDS: 1}, {BOARD: SECOND, WORDS: None})
    changed = store.load_changed({ROOM: 1, BOARD: 1, WORDS: 1, "BBBBBB/b2": 0})
    assert changed == {BOARD: Record(2, SECOND.due, SECOND.data), WORDS: None}


def test_deleting_needs_the_current_revision_and_takes_only_the_owners_parts(store):
    add(store, ROOM, BOARD, WORDS, "BBBBBBB", "BBBBBBB/b1")
    assert sorted(store.parts(ROOM)) == [BOARD, WORDS]
    assert not store.delete(ROOM, 2)
    assert store.delete(ROOM, 1)
    assert (store.owners(), store.parts(ROOM)) == (["BBBBBBB"], [])
    assert sorted(store.due_by(NEVER)) == ["BBBBBBB", "BBBBBBB/b1"]


def test_records_are_found_by_their_deadlines(store):
    add(store, ROOM, BOARD, "CCCCCC")
    store.save({"CCCCCC": 1}, {"CCCCCC": SECOND})
    assert (store.due_by(10), sorted(store.due_by(10.5))) == ([], [ROOM, BOARD])
    store.save({BOARD: 1}, {BOARD: Write(b"idle")})
    assert (sorted(store.due_by(SECOND.due)), store.count()) == ([ROOM, "CCCCCC"], 2)


def test_kinds_of_owner_are_kept_apart(store):
    add(store, ROOM, "desk:1", "desk:1/list:2")
    assert (store.owners(), store.count(), store.due_by(11)) == ([ROOM], 1, [ROOM])
    assert (store.owners("desk"), store.count("desk")) == (["desk:1"], 1)
    assert sorted(store.due_by(11, "desk")) == ["desk:1", "desk:1/list:2"]


def test_a_process_is_present_from_its_first_roll_call(store):
    assert store.renew_lease("one") == ({"one"}, True)
    assert store.renew_lease("one") == ({"one"}, False)


def test_a_health_check_leaves_the_rooms_alone(store):
    add(store, ROOM)
    store.check()
    assert (store.count(), store.load(ROOM).data) == (1, FIRST.data)
