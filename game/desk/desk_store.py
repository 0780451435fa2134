"""Desks in the store: their keys, their records, and changing several of those at once.

desk:ID                       Desk
desk:ID/list/LIST             the list's words
desk:ID/class/CLASS           Register
desk:ID/index/CLASS           ReportIndex
desk:ID/report/CLASS/REPORT   KeptReport
desk:ID/digest/CLASS/GROUP    Digest
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec import Struct, msgpack

from game.desk import keys
from game.desk.model import (
    LARGEST_DESK,
    MEGABYTE,
    NO_CLASS,
    ClassCard,
    Desk,
    Key,
    Register,
    ReportIndex,
    new_id,
    not_found,
    over_limit,
)
from game.desk.quotas import Quotas
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest, new_token
from game.storage import format, migrations
from game.storage.store import Record, StorageError, Store, Write

KIND = "desk"
_ATTEMPTS = 50
_RECORDS_AT_ONCE = 16
_RECORD_OVERHEAD = 256  # its key and its card, so that many tiny records are not free
# A secret starts with its desk's id, so that it needs no index, and is replaced in one write.
_SECRET = re.compile(r"([0-9a-f]{12})\.[A-Za-z0-9_-]{32}")

Value = TypeVar("Value")


class _Stated(Struct):
    """What a desk's record has in every format."""

    format: int


_decode_stated = msgpack.Decoder(_Stated).decode
_decode_index = msgpack.Decoder(ReportIndex).decode
_decode_desk = msgpack.Decoder(Desk).decode
_decode_register = msgpack.Decoder(Register).decode


class NoDeskError(RefusalError):
    def __init__(self) -> None:
        why = phrase("That key opens no desk. It may have been withdrawn, or the desk deleted.")
        super().__init__("bad_token", why)


class NewerDeskError(RefusalError):
    def __init__(self) -> None:
        why = phrase("This desk was saved by a newer Wordroom. Upgrade this server first.")
        super().__init__("unavailable", why)


class Records:
    """A desk's records as they were read, with whatever has been written to them since."""

    def __init__(self, store: Store, desk_id: str, record: Record) -> None:
        self.id, self.revision = desk_id, record.revision
        self.growth = 0  # in bytes
        self._store, self._as_read = store, record.data
        self._seen = {owner(desk_id): record.revision}
        self._parts: dict[str, bytes | None] = {}
        self._writes: dict[str, Write | None] = {}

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
            self._grow(_size(data) - _size(before))
            self._parts[part] = data
            self._writes[f"{owner(self.id)}/{part}"] = None if data is None else Write(data)

    def drop_writes(self) -> None:
        """For a rehearsal, which needs the writes' size but has no use for their bytes."""
        self._parts, self._writes = {}, {}

    def save_with(self, own: bytes) -> bool:
        if own == self._as_read and not self._writes:
            return True
        return self._store.save(self._seen, {**self._writes, owner(self.id): Write(own)})

    def _grow(self, size: int) -> None:
        self.growth += size


class OpenDesk(Records):
    """One desk as it was read, with whatever has been changed in it since."""

    def __init__(self, store: Store, desk_id: str, record: Record, now: float) -> None:
        super().__init__(store, desk_id, record)
        self.desk, self.now = _decode_desk(record.data), now
        self.key_id = ""
        self._registers: dict[str, Register] = {}
        self._indexes: dict[str, ReportIndex] = {}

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

    def index(self, class_id: str) -> ReportIndex:
        """Of a class, or of NO_CLASS. Changes to it are saved with the desk."""
        if class_id != NO_CLASS:
            self.class_card(class_id)
        if class_id not in self._indexes:
            data = self.read(index_part(class_id))
            self._indexes[class_id] = _decode_index(data) if data else ReportIndex()
        return self._indexes[class_id]

    def settle(self) -> int:
        """Bring the classes' records and cards up to date. Returns the desk's growth in bytes."""
        for class_id, register in self._registers.items():
            if card := self.desk.classes.get(class_id):
                card.students = len(register.students)
                self.write(register_part(class_id), format.encode(register))
        for class_id, index in self._indexes.items():
            reports = index.reports.values()
            if class_id == NO_CLASS:
                self.desk.unfiled_since = min((each.filed_at for each in reports), default=None)
            elif card := self.desk.classes.get(class_id):
                card.reports = sum(each.sittings > 0 for each in reports)
                card.waiting = sum(each.waiting for each in reports)
            else:
                continue
            is_blank = not (index.reports or index.moved)
            self.write(index_part(class_id), None if is_blank else format.encode(index))
        return self.growth

    def save(self) -> bool:
        return self.save_with(format.encode(self.desk))

    def _grow(self, size: int) -> None:
        super()._grow(size)
        self.desk.size += size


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
            keys_of_new = {new_id(): Key(digest(key), now, now)}
            write = Write(format.encode(Desk(format.VERSION, keys_of_new, now, now)))
            if self.store.save({owner(desk_id): 0}, {owner(desk_id): write}):
                return key

    def unlock(self, secret: str, *, even_locked: bool = False) -> OpenDesk:
        """Its `key_id` says which of its keys this is."""
        opened = self.read(desk_id_in(secret))
        if not (key_id := keys.find(opened.desk, secret)):
            raise NoDeskError
        key = opened.desk.keys[key_id]
        if keys.is_locked(key, opened.now) and not even_locked:
            raise keys.LockedError

        def note_use(opened: OpenDesk) -> None:
            if key := opened.desk.keys.get(key_id):
                key.used_at = opened.now

        if abs(opened.now - key.used_at) > keys.NOTED_EVERY_SECONDS:
            with suppress(StorageError):  # a full disk must not keep anyone from exporting
                self.edit(opened.id, note_use)
            opened = self.read(opened.id)
        opened.key_id = key_id
        return opened

    def replace_key(self, desk_id: str, key_hash: str) -> None:
        """Every other key stops working."""

        def replace(opened: OpenDesk) -> None:
            opened.desk.keys = {new_id(): Key(key_hash, opened.now, opened.now)}

        self.edit(desk_id, replace)

    def read(self, desk_id: str, *, even_deleted: bool = False) -> OpenDesk:
        """One in an earlier format is first brought up to date, a piece at a time."""
        while record := self.store.load(owner(desk_id)):
            version = _decode_stated(record.data).format
            if version > format.VERSION:
                raise NewerDeskError
            if version == format.VERSION:
                opened = OpenDesk(self.store, desk_id, record, self.clock())
                if opened.desk.keys or even_deleted:
                    return opened
                break
            records = Records(self.store, desk_id, record)
            own = migrations.upgrade_desk(record.data, records, partial(self.parts, desk_id))
            records.save_with(own)  # if another was first, the next piece follows theirs
            self.pause()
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

    def require_space(self, opened: OpenDesk, growth: int, limit: int | None = None) -> None:
        if opened.desk.size > (limit or LARGEST_DESK):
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

    def in_pieces(self, items: Sequence[Value]) -> Iterator[Sequence[Value]]:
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


def index_part(class_id: str) -> str:
    return f"index/{class_id}"


def report_part(class_id: str, report_id: str) -> str:
    return f"report/{class_id}/{report_id}"


def digest_part(class_id: str, group: int | str) -> str:
    return f"digest/{class_id}/{group}"


def _size(data: bytes | None) -> int:
    return 0 if data is None else len(data) + _RECORD_OVERHEAD
