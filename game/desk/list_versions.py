"""Which of two copies of a list is the later, when it has been to other desks and back.

A list notes when each copy of it was last edited. One version follows another if it has all of
the other's edits. If neither does, both were edited, and both are kept.
"""

from collections.abc import Iterator, Mapping
from hashlib import sha256

from game.desk.desk_store import OpenDesk
from game.desk.model import MOST_DELETED_IDS, Edits, ListCard, later


def note_edit(opened: OpenDesk, list_id: str) -> None:
    kept = opened.desk.lists[list_id]
    # One that is put back after a deletion follows what was deleted.
    before = kept.edits or opened.desk.deleted_lists.get(list_id, {})
    here = short_hash(f"{opened.id}/{list_id}")
    kept.edits = before | {here: later(before.get(here, 0), opened.now)}


def note_deletion(opened: OpenDesk, origin: str, edits: Edits) -> None:
    deleted = opened.desk.deleted_lists
    deleted[origin] = joined(deleted.get(origin, {}), edits)
    if len(deleted) > MOST_DELETED_IDS:
        del deleted[next(iter(deleted))]


def is_deleted(opened: OpenDesk, origin: str, edits: Edits) -> bool:
    deleted = opened.desk.deleted_lists
    return origin in deleted and covers(deleted[origin], edits)


def versions(opened: OpenDesk, origin: str) -> Iterator[tuple[str, ListCard]]:
    cards = list(opened.desk.lists.items())
    return ((id_, kept) for id_, kept in cards if origin == (kept.origin or id_))


def covers(edits: Edits, others: Mapping[str, float]) -> bool:
    return all(edits.get(where, -1) >= at for where, at in others.items())


def joined(edits: Edits, others: Edits) -> Edits:
    return edits | {where: max(at, edits.get(where, at)) for where, at in others.items()}


def short_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
