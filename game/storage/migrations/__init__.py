"""Bringing what an earlier version stored up to date, one format at a time.

A step works on plain values and not on today's structures, so that it stays right when they change.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import DecodeError, msgpack

from game.storage import format
from game.storage.migrations import to_2, to_3

_ROOM_STEPS = (to_2.room, to_3.room)  # the first takes format 1


def upgrade_room(records: Mapping[str, bytes], defaults: dict[str, Any]) -> dict[str, bytes]:
    """From and to a room's records by part, its own under "". `defaults` has every setting."""
    version = format.version_of(records[""])
    bodies = {**records, "": records[""] if version == 1 else records[""][1:]}
    try:
        parts = {name: msgpack.decode(data) for name, data in bodies.items() if data}
        for step in _ROOM_STEPS[version - 1 :]:
            step(parts, defaults)
    except (DecodeError, LookupError, TypeError, AttributeError, UnicodeError) as error:
        raise format.DamagedRoomError(f"it cannot be migrated: {error!r}") from error
    room = format.encode_room(parts.pop(""))
    return {"": room, **{name: format.encode(part) for name, part in parts.items()}}
