"""One room's records, kept decoded between changes.

A change works on these very objects. If it is not stored, whatever it touched is decoded again,
so a refusal, a bug or a full disk leaves nothing to undo.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from game.board.model import Board
from game.room import timeline
from game.room.change import Change, WordFile
from game.room.model import Room
from game.rules.setting import Settings
from game.storage import format, migrations
from game.storage.store import NEVER, Record, Store, Write
from game.words.entries import Entry

ABSENT = Record(0, NEVER, b"")


class StaleReadError(Exception):
    """Another process changed the room between two reads, so the change must start again."""


class RoomRecords:
    def __init__(self, store: Store, code: str) -> None:
        self.code = code
        self.lock = threading.Lock()  # held for the whole of a change, or of a read
        self.users = 0
        self.was_used = True
        self._store = store
        self._stored: dict[str, Record] = {}
        self._decoded: dict[str, Any] = {}
        self._seen: dict[str, int] = {}  # the revisions that this change rests on

    @property
    def is_empty(self) -> bool:
        return not self._stored.get(self.code, ABSENT).revision

    def begin(self, defaults: Callable[[], Settings]) -> Room | None:
        self._seen = {}
        (record,) = self._fetch([self.code])
        if not record.revision:
            return None
        if self.code not in self._decoded and format.version_of(record.data) < format.VERSION:
            self._migrate(record, defaults())
        room: Room = self._decode(self.code, format.decode_room)
        return room

    def begin_new(self, room: Room) -> None:
        self._stored, self._decoded = {self.code: ABSENT}, {self.code: room}
        self._seen = {self.code: 0}

    def boards(self, ids: Sequence[str]) -> list[Board]:
        keys = [self._key(each) for each in ids]
        if not all(record.revision for record in self._fetch(keys)):
            self._require_room_unchanged()
        return [self._decode(key, format.decode_board) for key in keys]

    def words(self, name: WordFile) -> list[Entry]:
        key = self._key(name)
        self._fetch([key])
        words: list[Entry] = self._decode(key, format.decode_words)
        return words

    def earliest_due(self) -> float:
        """Of the records that this change has read so far."""
        return min(self._stored[key].due for key in self._seen)

    def save(self, change: Change) -> dict[str, float] | None:
        """Store what has changed. Gives each record's deadline, or None if a rival was first."""
        writes: dict[str, Write | None] = {self._key(b.id): None for b in change.dropped_boards}
        decoded: dict[str, Any] = {self._key(name): new for name, new in change.new_words.items()}
        writes |= {key: Write(format.encode(words)) for key, words in decoded.items()}
        self._fetch([key for key in writes if key not in self._seen])
        if change.room_is_open:
            room = Write(format.encode_room(change.room), timeline.room_deadline(change))
            self._write_if_changed(writes, self.code, room, change.now)
        for board in change.open_boards.values():
            due, key = timeline.board_deadline(change, board), self._key(board.id)
            decoded[key] = board
            write = Write(format.encode(board), NEVER if due is None else due)
            self._write_if_changed(writes, key, write, change.now)
        if writes and not self._store.save(self._seen, writes):
            return None
        for key, written in writes.items():
            self._stored[key] = (
                Record(self._seen[key] + 1, written.due, written.data) if written else ABSENT
            )
        self._decoded |= decoded
        deadlines = {key: self._stored[key].due for key in self._seen}
        self._let_go([self._key("words"), *(key for key, write in writes.items() if not write)])
        return deadlines

    def delete(self) -> bool:
        return self._store.delete(self.code, self._seen[self.code])

    def roll_back(self, change: Change) -> None:
        for key in self._seen:
            if key != self._key("deck") and (change.room_is_open or key != self.code):
                self._decoded.pop(key, None)

    def forget(self) -> None:
        self._stored, self._decoded = {}, {}

    def _key(self, part: str) -> str:
        return f"{self.code}/{part}"

    def _fetch(self, keys: list[str]) -> list[Record]:
        """Where other processes share the store, it is asked once a change if a record is old."""
        known = self._seen if self._store.shared else self._stored
        if doubtful := [key for key in keys if key not in known]:
            held = {key: self._stored.setdefault(key, ABSENT).revision for key in doubtful}
            try:
                changed = self._store.load_changed(held)
            except BaseException:
                self._let_go(doubtful)
                raise
            for key, record in changed.items():
                self._stored[key] = record or ABSENT
                self._decoded.pop(key, None)
        records = [self._stored[key] for key in keys]
        self._seen.update((key, record.revision) for key, record in zip(keys, records, strict=True))
        return records

    def _decode(self, key: str, decode: Callable[[bytes], Any]) -> Any:
        if key not in self._decoded:
            record = self._stored[key]
            decoded = self._decoded[key] = decode(record.data)
            # The same values can be other bytes (20 comes back as 20.0), and that is no change.
            encode = format.encode_room if key == self.code else format.encode
            self._stored[key] = record._replace(data=encode(decoded))
        return self._decoded[key]

    def _write_if_changed(
        self, writes: dict[str, Write | None], key: str, write: Write, now: float
    ) -> None:
        """A deadline that has only moved later can wait: waking early is harmless."""
        self._seen.setdefault(key, 0)
        old, due = self._stored.get(key, ABSENT), max(write.due, now)
        if write.data != old.data or due < old.due or old.due <= now < due:
            writes[key] = Write(write.data, due)

    def _let_go(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._stored.pop(key, None)
            self._decoded.pop(key, None)

    def _require_room_unchanged(self) -> None:
        if self._store.load_changed({self.code: self._seen[self.code]}):
            raise StaleReadError

    def _migrate(self, record: Record, defaults: Settings) -> None:
        parts = migrations.upgrade(record.data, defaults)
        writes = {
            self._key(part) if part else self.code: Write(data, record.due)
            for part, data in parts.items()
        }
        format.decode_room(parts[""])  # or a room that is damaged would be overwritten
        self._store.save(dict.fromkeys(writes, 0) | {self.code: record.revision}, writes)
        raise StaleReadError
