"""Desks in the store: their keys, their records, and changing several of those at once.

desk:ID                      Desk
desk:ID/list/LIST            the list's words
desk:ID/class/CLASS          Register
desk:ID/sheet/CLASS/REPORT   Sheet
"""

import hmac
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec import msgpack

from game.desk.model import (
    LARGEST_DESK,
    MEGABYTE,
    ClassCard,
    Desk,
    Register,
    new_id,
    not_found,
    over_limit,
)
from game.desk.quotas import Quotas
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest, new_token
from game.storage import format
from game.storage.store import Record, StorageError, Store, Write

KIND = "desk"
_ATTEMPTS = 50
_RECORDS_AT_ONCE = 16
_RECORD_OVERHEAD = 256  # its key and its card, so that many tiny records are not free
# A secret starts with its desk's id, so that it needs no index, and is replaced in one write.
_SECRET = re.compile(r"([0-9a-f]{12})\.[A-Za-z0-9_-]{32}")

Value = TypeVar("Value")
_decode_desk = msgpack.Decoder(Desk).decode
_decode_register = msgpack.Decoder(Register).decode


class NoDeskError(RefusalError):
    def __init__(self) -> None:
        why = phrase("That key opens no desk. It may have been replaced, or the desk deleted.")
        super().__init__("bad_token", why)


class OpenDesk:
    """One desk as it was read, with whatever has been changed in it since."""

    def __init__(self, store: Store, desk_id: str, record: Record, now: float) -> None:
        self.id, self.now, self.revision = desk_id, now, record.revision
        self.desk = _decode_desk(record.data)
        self._store, self._as_read = store, record.data
        self._size_as_read = self.desk.size
        self._seen = {owner(desk_id): record.revision}
        self._parts: dict[str, bytes | None] = {}
        self._writes: dict[str, Write | None] = {}
        self._registers: dict[str, Register] = {}

    def read(self, part: str) -> bytes | None:
        if part not in self._parts:
            key = f"{owner(self.id)}/{part}"
            record = self._store.load(key)
            self._seen[key] = record.revision if record else 0
            self._parts[part] = record.data if record else None
        return self._parts[part]

    def write(self, part: str, data: bytes | None) -> None:
        """With None, delete."""
        before = self.read(part)
        if data != before:
            self.desk.size += _size(data) - _size(before)
            self._parts[part] = data
            self._writes[f"{owner(self.id)}/{part}"] = None if data is None else Write(data)

    def class_card(self, class_id: str) -> ClassCard:
        if class_id not in self.desk.classes:
            raise not_found(phrase("That class is not on this desk."))
        return self.desk.classes[class_id]

    def register(self, class_id: str) -> Register:
        """Changes to it are saved with the desk."""
        self.class_card(class_id)
        if class_id not in self._registers:
            data = self.read(register_part(class_id))
            self._registers[class_id] = _decode_register(data) if data else Register()
        return self._registers[class_id]

    def settle(self) -> int:
        """Bring the registers' records and cards up to date. Returns the desk's growth in bytes."""
        for class_id, register in self._registers.items():
            if card := self.desk.classes.get(class_id):
                card.students, card.reports = len(register.students), len(register.reports)
                self.write(register_part(class_id), format.encode(register))
        return self.desk.size - self._size_as_read

    def drop_writes(self) -> None:
        """For a rehearsal, which needs the writes' size but has no use for their bytes."""
        self._parts, self._writes = {}, {}

    def save(self) -> bool:
        data = format.encode(self.desk)
        if data == self._as_read and not self._writes:
            return True
        return self._store.save(self._seen, {**self._writes, owner(self.id): Write(data)})


@dataclass(frozen=True)
class DeskStore:
    store: Store
    quotas: Quotas
    clock: Callable[[], float]
    pause: Callable[[], None]  # lets rooms play between the pieces of a long job

    def create(self) -> str:
        """Returns the new desk's key."""
        while True:
            desk_id, now = new_id(), self.clock()
            key = new_secret(desk_id)
            write = Write(format.encode(Desk(format.VERSION, digest(key), now, now)))
            if self.store.save({owner(desk_id): 0}, {owner(desk_id): write}):
                return key

    def unlock(self, key: str) -> OpenDesk:
        opened = self.read(desk_id_in(key))
        if not hmac.compare_digest(digest(key), opened.desk.key_hash or ""):
            raise NoDeskError
        return opened

    def replace_key(self, desk_id: str, key_hash: str) -> None:
        def replace(opened: OpenDesk) -> None:
            opened.desk.key_hash = key_hash

        self.edit(desk_id, replace)

    def read(self, desk_id: str, *, even_deleted: bool = False) -> OpenDesk:
        if record := self.store.load(owner(desk_id)):
            opened = OpenDesk(self.store, desk_id, record, self.clock())
            if opened.desk.key_hash or even_deleted:
                return opened
        raise NoDeskError

    def edit(
        self, desk_id: str, change: Callable[[OpenDesk], Value], *, within_limits: bool = True
    ) -> Value:
        """Save all of a change or none. If another came first, `change` is called again."""
        for _ in range(_ATTEMPTS):
            opened = self.read(desk_id)
            result = change(opened)
            growth = opened.settle()
            if within_limits and growth > 0:
                self.require_space(opened, growth)
            if opened.save():
                self.quotas.count_growth(desk_id, growth)
                return result
        raise StorageError("a desk is being changed too often")

    def require_space(self, opened: OpenDesk, growth: int) -> None:
        if opened.desk.size > LARGEST_DESK:
            why = phrase(
                "A desk holds at most {limit} MB. Delete an old class or some lists.",
                limit=LARGEST_DESK // MEGABYTE,
            )
            raise over_limit(why)
        self.quotas.require_space(opened.id, growth)

    def read_parts(self, desk_id: str, parts: Sequence[str]) -> Iterator[bytes | None]:
        for batch in self.in_pieces([f"{owner(desk_id)}/{part}" for part in parts]):
            records = self.store.load_changed(dict.fromkeys(batch, 0))
            yield from (record.data if (record := records.get(key)) else None for key in batch)

    def parts(self, desk_id: str, prefix: str = "") -> list[str]:
        parts = (key.partition("/")[2] for key in self.store.parts(owner(desk_id)))
        return [part for part in parts if part.startswith(prefix)]

    def desk_ids(self) -> Iterator[str]:
        for batch in self.in_pieces(self.store.owners(KIND)):
            yield from (key.removeprefix(f"{KIND}:") for key in batch)

    def in_pieces(self, items: Sequence[str]) -> Iterator[Sequence[str]]:
        for start in range(0, len(items), _RECORDS_AT_ONCE):
            if start:
                self.pause()
            yield items[start : start + _RECORDS_AT_ONCE]


def new_secret(desk_id: str) -> str:
    """A desk's key, or the secret of a list's share link."""
    return f"{desk_id}.{new_token()}"


def desk_id_in(secret: str) -> str:
    """Empty, which is no desk's id, for what is not a secret at all."""
    found = _SECRET.fullmatch(secret)
    return found[1] if found else ""


def owner(desk_id: str) -> str:
    return f"{KIND}:{desk_id}"


def list_part(list_id: str) -> str:
    return f"list/{list_id}"


def register_part(class_id: str) -> str:
    return f"class/{class_id}"


def sheet_part(class_id: str, report_id: str) -> str:
    return f"sheet/{class_id}/{report_id}"


def _size(data: bytes | None) -> int:
    return 0 if data is None else len(data) + _RECORD_OVERHEAD
