"""A desk's pictures and recordings, and which of its lists use each.

desk:ID/media          a FileCard for each file, by its name
desk:ID/media/NAME     the file

A file's name is a hash of its bytes. Its id is its desk's id and its name, so that a student's
page can fetch it by that alone.
"""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from game.desk import recordings
from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk
from game.desk.model import DAY, LARGEST_DESK, MEGABYTE, over_limit
from game.phrases import phrase
from game.refusals import invalid
from game.storage import format
from game.words.entries import Entry

LARGEST_FILE = 10 * MEGABYTE
MOST_FILES = 10_000  # on a desk
MOST_AT_ONCE = 50
UNDO_SECONDS = DAY
DRAFT_SECONDS = 30 * DAY
_NEARLY_FULL = 0.95

_INDEX = "media"
_ID = re.compile(r"([0-9a-f]{12})-([0-9a-f]{32})")


class File(NamedTuple):
    type: str
    data: bytes

    @property
    def name(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]


class FileCard(Struct, array_like=True):
    type: str
    lists: list[str]
    unused_since: float  # matters only with no lists
    is_dropped: bool = False  # by its last list: it is no longer served, and waits for an Undo


_decode_index = msgpack.Decoder(dict[str, FileCard]).decode


def read_file(data: bytes) -> File:
    """Check a file, and write it anew. This is too slow for the event loop."""
    from game.desk import pictures  # Pillow takes 2 MB, and most servers never see a picture

    rewriters = {
        "audio/wav": recordings.rewritten_wav,
        "audio/mpeg": recordings.rewritten_mp3,
        "image/jpeg": pictures.rewritten,
    }
    for media_type, rewrite in rewriters.items():
        if written := rewrite(data):
            return File(media_type, written)
    why = phrase("Use a JPEG, PNG, GIF, WebP or BMP picture, or a WAV or MP3 recording.")
    raise invalid("file", why)


def read_exported(data: bytes) -> File:
    from game.desk import pictures

    return File("image/jpeg", data) if pictures.is_rewritten(data) else read_file(data)


def is_id(text: str | None) -> bool:
    return bool(text and _ID.fullmatch(text))


def is_emoji(text: str) -> bool:
    """Loosely, since every year brings new ones: symbols, and nothing that spells."""
    return not text.isascii() and not any(map(str.isalpha, text.replace("ℹ", "")))


def ids_in(entries: Iterable[Entry]) -> list[str]:
    named = (each for entry in entries for each in (entry.picture, entry.audio))
    return list(dict.fromkeys(each for each in named if each and is_id(each)))


def at_home(entry: Entry, desk_id: str) -> Entry:
    """The entry, naming that desk's copies of its files."""
    if not (entry.picture or entry.audio):
        return entry
    picture, audio = (
        each and _ID.sub(rf"{desk_id}-\2", each) for each in (entry.picture, entry.audio)
    )
    return replace(entry, picture=picture, audio=audio)


def add(opened: OpenDesk, files: Iterable[File]) -> list[str]:
    """Returns their ids. They wait for a list to name them."""
    index, names = _index(opened), []
    for file in files:
        names.append(name := file.name)
        if name not in index and len(index) >= MOST_FILES:
            why = phrase("A desk holds at most {limit} pictures and recordings.", limit=MOST_FILES)
            raise over_limit(why)
        index[name] = FileCard(file.type, index[name].lists if name in index else [], opened.now)
        opened.write(_part(name), file.data)
    _save_index(opened, index)
    return [f"{opened.id}-{name}" for name in names]


def take_in(opened: OpenDesk, files: Iterable[File]) -> None:
    """From a desk's file, in which their lists follow. Any whose list is left out goes again."""
    index = _index(opened)
    for file in files:
        if (name := file.name) not in index:
            index[name] = FileCard(file.type, [], opened.now, is_dropped=True)
            opened.write(_part(name), file.data)
    _save_index(opened, index)


def find(desk_store: DeskStore, file_id: str) -> File | None:
    return next(_find_all(desk_store, [file_id]), None)


def bring(desk_store: DeskStore, desk_id: str, entries: Iterable[Entry]) -> None:
    """Copy the files of other desks that these name, as those of a shared list do."""
    foreign = [each for each in ids_in(entries) if not each.startswith(desk_id)]
    for ids in desk_store.in_pieces(foreign):
        desk_store.edit(desk_id, partial(add, files=list(_find_all(desk_store, ids))))


def in_use(desk_store: DeskStore, desk_id: str) -> Iterator[list[bytes]]:
    """A few at a time."""
    index = _index(desk_store.read(desk_id))
    parts = [_part(name) for name, card in index.items() if card.lists]
    some: list[bytes] = []
    for data in filter(None, desk_store.read_parts(desk_id, parts)):
        some.append(data)
        if len(some) == MOST_AT_ONCE or sum(map(len, some)) > MEGABYTE:
            yield some
            some = []
    if some:
        yield some


def attach(
    opened: OpenDesk, list_id: str, entries: Sequence[Entry], *, forgiving: bool = False
) -> list[Entry]:
    """Note that a list uses these entries' files, and no others. Returns them as they are kept.

    Forgiving, an entry does without a file that the desk lacks.
    """
    index, kept = _index(opened), [at_home(entry, opened.id) for entry in entries]
    for position, entry in enumerate(kept):
        for field in _lacking(entry, index):
            if not forgiving:
                why = phrase(
                    "The picture or recording of “{word}” is not on this desk. Add it again.",
                    word=entry.word,
                )
                raise invalid(f"words[{position}].{field}", why)
            kept[position] = replace(kept[position], **{field: None})
    used = set(map(_name_in, ids_in(kept)))
    for name, card in index.items():
        if name in used and list_id not in card.lists:
            card.lists, card.is_dropped = [*card.lists, list_id], False
        elif name not in used and list_id in card.lists:
            card.lists.remove(list_id)
            card.unused_since, card.is_dropped = opened.now, not card.lists
    _save_index(opened, index)
    return kept


def sweep(desk_store: DeskStore, desk_id: str) -> None:
    """Delete the files that no list has come for."""

    def delete(names: Collection[str], opened: OpenDesk) -> None:
        index = _index(opened)
        for name in _unwanted(opened, {name: index[name] for name in names if name in index}):
            del index[name]
            opened.write(_part(name), None)
        _save_index(opened, index)

    opened = desk_store.read(desk_id)
    if unwanted := _unwanted(opened, _index(opened)):
        for names in desk_store.in_pieces(unwanted):
            desk_store.edit(desk_id, partial(delete, names))
        desk_store.store.scrub()


def _unwanted(opened: OpenDesk, cards: dict[str, FileCard]) -> list[str]:
    fullness = max(opened.desk.size / LARGEST_DESK, len(_index(opened)) / MOST_FILES)
    undo_seconds = 0 if fullness > _NEARLY_FULL else UNDO_SECONDS
    return [
        name
        for name, card in cards.items()
        if not card.lists
        and opened.now - card.unused_since >= (undo_seconds if card.is_dropped else DRAFT_SECONDS)
    ]


def _lacking(entry: Entry, index: dict[str, FileCard]) -> Iterator[str]:
    def has(file_id: str, kind: str) -> bool:
        card = index.get(_name_in(file_id))
        return bool(card and card.type.startswith(kind))

    if entry.picture and not (is_emoji(entry.picture) or has(entry.picture, "image")):
        yield "picture"
    if entry.audio and not has(entry.audio, "audio"):
        yield "audio"


def _find_all(desk_store: DeskStore, ids: Iterable[str]) -> Iterator[File]:
    for found in filter(None, map(_ID.fullmatch, ids)):
        try:
            opened = desk_store.read(found[1])
        except NoDeskError:
            continue
        card = _index(opened).get(found[2])
        if card and not card.is_dropped and (data := opened.read(_part(found[2]))):
            yield File(card.type, data)


def _name_in(file_id: str) -> str:
    return found[2] if (found := _ID.fullmatch(file_id)) else ""


def _part(name: str) -> str:
    return f"{_INDEX}/{name}"


def _index(opened: OpenDesk) -> dict[str, FileCard]:
    data = opened.read(_INDEX)
    return _decode_index(data) if data else {}


def _save_index(opened: OpenDesk, index: dict[str, FileCard]) -> None:
    opened.write(_INDEX, format.encode(index) if index else None)
