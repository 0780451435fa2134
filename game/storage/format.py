"""The stored form of a room: the structures of room/model.py, as MessagePack.

A field may be added if it has a default. Any other change, to a default too, needs a new
VERSION and a migration. Every version must open the rooms in tests/fixtures/stores/.
"""

from typing import Any

from msgspec import DecodeError, convert, msgpack

from game.games import GAMES
from game.room.model import Room
from game.rules.game import Game
from game.storage.store import UnusableStoreError
from game.words.entries import Entry

VERSION = 2


class DamagedRoomError(Exception):
    pass


def require_readable(version: int, where: str) -> None:
    if version > VERSION:
        raise UnusableStoreError(
            f"{where} was written by a newer Wordroom (format {version}; this one reads "
            f"{VERSION}). Upgrade Wordroom, or keep your rooms somewhere else."
        )


def _decode_game(wanted: type, fields: Any) -> Game:
    if wanted is not Game or not isinstance(fields, dict) or fields.get("key") not in GAMES:
        raise ValueError("not a game that this server offers")
    return convert(fields, GAMES[fields["key"]].rules)


encode = msgpack.Encoder().encode
_decode_room = msgpack.Decoder(Room, dec_hook=_decode_game).decode
decode_words = msgpack.Decoder(list[Entry]).decode


def decode_room(data: bytes) -> Room:
    try:
        return _decode_room(data)
    except (DecodeError, TypeError, UnicodeError) as error:
        raise DamagedRoomError(str(error)) from error
