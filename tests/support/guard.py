"""A room is saved only if the change opened it, so one that did not must leave it as it was."""

import pytest

from game.storage import format


def guard_closed_rooms(rooms):
    apply = rooms._apply

    def guarded(change, records, action):
        before = None if change.room_is_open else format.encode_room(change.room)
        try:
            return apply(change, records, action)
        finally:
            if not change.room_is_open and format.encode_room(change.room) != before:
                # Not an `Exception`, which the server would turn into a reply.
                pytest.fail("a change altered the room without opening it, so that is not saved")

    rooms._apply = guarded
