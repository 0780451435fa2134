"""The stored form of a room: the structures of room/model.py and board/model.py, as MessagePack.

A room's own record starts with one byte, the version that it and its parts are in. Any change to
the structures needs a new VERSION and a step in migrations/, even a new field: an older server
would drop it. Every version must open the rooms in tests/fixtures/stores/.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import DecodeError, convert, msgpack

from game.board.model import Board
from game.room import modes  # noqa: F401 - a mode must have been loaded to be decoded
from game.room.model import Room
from game.storage.store import UnusableStoreError
from game.words.entries import Entry

VERSION = 3
_FIRST_MAP_BYTE = 0x80  # format 1 had no version, and began with a MessagePack map


class DamagedRoomError(Exception):
    pass


def require_readable(version: int, where: str) -> None:
    if version > VERSION:
        raise UnusableStoreError(
            f"{where} was written by a newer Wordroom (format {version}; this one reads "
            f"{VERSION}). Upgrade Wordroom, or keep your rooms somewhere else."
        )


def version_of(room: bytes) -> int:
    return room[0] if room and room[0] < _FIRST_MAP_BYTE else 1


def _decode_by_key(wanted: Any, fields: Any) -> object:
    """A game, a mode or a question."""
    known: dict[str, type] = wanted.by_key
    if not isinstance(fields, dict) or fields.get("key") not in known:
        raise ValueError("not a kind that this server offers")
    return convert(fields, known[fields["key"]], dec_hook=_decode_by_key)


encode = msgpack.Encoder().encode
decode_words = msgpack.Decoder(list[Entry]).decode
_decode_room = msgpack.Decoder(Room, dec_hook=_decode_by_key).decode
_decode_board = msgpack.Decoder(Board, dec_hook=_decode_by_key).decode


def encode_room(room: object) -> bytes:
    return bytes([VERSION]) + encode(room)


def decode_room(data: bytes) -> Room:
    if version_of(data) != VERSION:
        raise DamagedRoomError(f"it is in format {version_of(data)}")
    with reporting_damage():
        return _decode_room(data[1:])


def decode_board(data: bytes) -> Board:
    with reporting_damage():
        return _decode_board(data)


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (DecodeError, TypeError, UnicodeError) as error:
        raise DamagedRoomError(str(error)) from error
