"""Bringing what an earlier version stored up to date, one format at a time.

A step works on plain values and not on today's structures, so that it stays right when they change.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import DecodeError, json, msgpack

from game.storage import format
from game.storage.migrations import desks_to_3, to_2, to_3

_ROOM_STEPS = (to_2.room, to_3.room)  # the first takes format 1
_DESK_STEPS = {2: desks_to_3.desk}  # by the format that each takes. Format 1 had no desks.
_FILE_STEPS = (desks_to_3.line,)  # the first takes version 1 of a desk's file
FILE_VERSION = len(_FILE_STEPS) + 1
_MISSHAPEN = (LookupError, TypeError, AttributeError, UnicodeError)


def upgrade_room(records: Mapping[str, bytes], defaults: dict[str, Any]) -> dict[str, bytes]:
    """From and to a room's records by part, its own under "". `defaults` has every setting."""
    version = format.version_of(records[""])
    bodies = {**records, "": records[""] if version == 1 else records[""][1:]}
    try:
        parts = {name: msgpack.decode(data) for name, data in bodies.items() if data}
        for step in _ROOM_STEPS[version - 1 :]:
            step(parts, defaults)
    except (DecodeError, *_MISSHAPEN) as error:
        raise format.DamagedRoomError(f"it cannot be migrated: {error!r}") from error
    room = format.encode_room(parts.pop(""))
    return {"": room, **{name: format.encode(part) for name, part in parts.items()}}


def upgrade_desk(data: bytes, parts: desks_to_3.Parts, named: Callable[[str], list[str]]) -> bytes:
    """Do one small piece of the next step, and give the desk's own record as it then is.

    A large desk takes many, each saved by itself, so that rooms play on and a crash costs nothing.
    """
    own = msgpack.decode(data)
    try:
        if _DESK_STEPS[own["format"]](own, parts, named):
            own["format"] += 1
    except _MISSHAPEN as error:
        raise DecodeError(f"it cannot be migrated: {error!r}") from error
    own["size"] = own.get("size", 0) + parts.growth
    return format.encode(own)


def upgrade_line(text: bytes, version: int) -> bytes:
    """Any line of a desk's file but the first, which gives its version."""
    if version == FILE_VERSION:
        return text
    fields = json.decode(text)
    try:
        for step in _FILE_STEPS[version - 1 :]:
            step(fields)
    except _MISSHAPEN as error:
        raise DecodeError(f"it cannot be migrated: {error!r}") from error
    return json.encode(fields)
