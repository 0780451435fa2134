"""A room's records, and the check that the copies in memory have not drifted from them."""

from game.storage import format
from game.storage.boards import LOG, TURN, decode_board


def records_of(store, code):
    keys = [code, *sorted(store.parts(code))] if code else []
    return {key: record for key in keys if (record := store.load(key))}


def assert_memory_is_stored(rooms, code):
    stored = {key: record.data for key, record in records_of(rooms.store, code).items()}

    def compare(change):
        # Each through the same decoder, which makes lists of tuples.
        held = format.decode_room(format.encode_room(change.room))
        assert held == format.decode_room(stored.pop(code))
        for board in change.boards():
            parts = (stored.pop(f"{code}/{board.id}{part}", b"") for part in ("", LOG, TURN))
            assert format.decode_board(format.encode(board)) == decode_board(*parts)

    rooms.read(code, compare)
    assert {key.partition("/")[2] for key in stored} <= {"words", "deck"}
