"""Anki's packages: their notes, their decks, and the pictures and sounds that notes name."""

import html
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import count, takewhile
from typing import Any
from urllib.parse import unquote

from game.phrases import counted
from game.words.reader import archive
from game.words.reader.markup import CLOZE
from game.words.reader.model import MOST_COLUMNS, Media, Reading, Row, UnreadableError, within_limit
from game.words.reader.sheets import Sheet

LARGEST_MEDIA_FILE = 5 * 2**20
MOST_MEDIA_BYTES = 40 * 2**20
# The newest first. A newer package also has the oldest, with one card that says to upgrade.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_MOST_SQL_STEPS = 5000  # Thousands of them. A table may really be a query that never ends.
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_PICTURE = re.compile(r"""(?i)<img\b[^<>]*?\bsrc=(?:"([^"]+)"|'([^']+)'|([^\s<>]+))""")
_SOUND = re.compile(r"\[sound:([^\[\]]+)\]")

_Note = tuple[int, int, list[str]]  # Its id, its type's id and its fields.
_Ask = Callable[[str], Iterator[Any]]


def read_anki(package: bytes) -> list[Sheet]:
    """A sheet for each set of fields, the commonest first. Cloze notes fit on any: the first."""
    with _collection(package) as ask:
        notes = within_limit(ask("SELECT id, mid, flds FROM notes ORDER BY id"))
        tables = {name for (name,) in ask("SELECT name FROM sqlite_master")}
        types = _note_types(ask, tables)
        decks = _decks(ask, tables) if "cards" in tables else {}
    groups: dict[tuple[str, ...], list[_Note]] = {}
    clozes: list[_Note] = []
    for id, kind, text in notes:
        group = clozes if CLOZE.search(text) else groups.setdefault(tuple(types[kind][1:3]), [])
        group.append((id, kind, text.split("\x1f", MOST_COLUMNS)))
    first, *others = sorted(groups.values(), key=len, reverse=True) or [[]]
    sheets = []
    for group in filter(None, [first + clozes, *others]):
        name, *fields = types[group[0][1]]
        width = max(len(fields), *(len(cells) for _, _, cells in group))
        blanks = [""] * width
        rows = [[*(cells + blanks)[:width], decks.get(id)] for id, _, cells in sorted(group)]
        sheets.append(Sheet(str(name), rows, [*(fields + blanks)[:width], "Deck"]))
    return sheets


@contextmanager
def _collection(package: bytes) -> Iterator[_Ask]:
    """A way to query the package's database, within limits."""
    import sqlite3

    with archive.opened(package) as source:
        name = next(filter(source.namelist().__contains__, _COLLECTIONS))
        if (data := _unpacked(source, name, archive.MOST_BYTES)) is None:
            raise UnreadableError(archive.TOO_LARGE)
    steps, size = count(), 0

    def ask(query: str) -> Iterator[Any]:
        nonlocal size
        for row in database.execute(query):
            size += sum(len(str(value)) for value in row)
            archive.require_small(size, archive.MOST_BYTES)
            yield row

    with closing(sqlite3.connect(":memory:")) as database:
        # These two bytes may ask for a write-ahead log, which a database in memory cannot have.
        database.deserialize(data[:18] + b"\1\1" + data[20:])
        database.create_collation("unicase", lambda one, other: (one > other) - (one < other))
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, archive.MOST_BYTES)
        database.set_progress_handler(lambda: next(steps) > _MOST_SQL_STEPS, 1000)
        yield ask


def _note_types(ask: _Ask, tables: set[str]) -> dict[int, list[str]]:
    """By id, the name and the fields. An export leaves behind the fields of types that it drops."""
    if "notetypes" not in tables:
        models = json.loads(next(ask("SELECT models FROM col"))[0]).items()
        return {int(id): [part["name"] for part in (each, *each["flds"])] for id, each in models}
    types: dict[int, list[str]] = {}
    joined = "SELECT id, t.name, f.name FROM notetypes t JOIN fields f ON ntid = id ORDER BY ord"
    for id, name, field in ask(joined):
        types.setdefault(id, [name]).append(field)
    return types


def _decks(ask: _Ask, tables: set[str]) -> dict[int, str]:
    """By note, its deck's name without the parents that all share. One deck alone has none."""
    if "decks" in tables:
        names = dict(ask("SELECT id, name FROM decks"))
    else:
        decks = json.loads(next(ask("SELECT decks FROM col"))[0])
        names = {int(id): deck["name"] for id, deck in decks.items()}
    homes = dict(ask("SELECT nid, did FROM cards ORDER BY ord DESC"))
    paths = {id: re.split("::|\x1f", names.get(id, "")[:1000]) for id in set(homes.values())}
    levels = zip(*paths.values(), strict=False)
    shared = len([*takewhile(lambda level: len(set(level)) == 1, levels)])
    return {note: ": ".join(paths[deck][shared:]) for note, deck in homes.items()}


def media_of(package: bytes, rows: Sequence[Row], reading: Reading) -> list[Media]:
    """The first picture and sound that each note names, looking in the word's own field first."""
    room, lost = MOST_MEDIA_BYTES, 0

    @cache
    def load(name: str) -> bytes | None:
        nonlocal room, lost
        part = parts.get(name) or parts.get(unquote(name))
        data = _unpacked(source, part, min(room, LARGEST_MEDIA_FILE)) if part else b""
        # A file past the limit has cost its unpacking all the same.
        room = max(0, room - (LARGEST_MEDIA_FILE if data is None else len(data)))
        lost += not data
        return data or None

    def first(pattern: re.Pattern[str], row: Row) -> bytes | None:
        found = pattern.search(row.cell((reading.chosen.word_column or 1) - 1) + row.text)
        return load(html.unescape("".join(found.groups("")))) if found else None

    with archive.refusing_damage(), archive.opened(package) as source:
        parts = _media_parts(source)
        media = [Media(first(_PICTURE, row), first(_SOUND, row)) for row in rows]
    if lost:
        said = counted(
            "{count} picture or sound is not in the deck, or is too large.",
            "{count} pictures or sounds are not in the deck, or are too large.",
            lost,
        )
        reading.remark(said)
    return media


def _media_parts(source: zipfile.ZipFile) -> dict[str, str]:
    """By a file's name, its part of the zip: a number. The index was JSON, and is now protobuf."""
    present = set(source.namelist())
    index = _unpacked(source, "media", archive.MOST_BYTES // 8) if "media" in present else None
    if index and index.startswith(b"{"):
        names = json.loads(index).items()
    else:
        entries = enumerate(_messages(index or b""))
        names = ((str(number), next(_messages(entry)).decode()) for number, entry in entries)
    return {name: part for part, name in names if part in present}


def _messages(data: bytes) -> Iterator[bytes]:
    """The values of protobuf's field 1: each a tag, a length in 7-bit pieces, and its bytes."""
    stream = io.BytesIO(data)
    while stream.read(1) == b"\n":
        length = 0
        for shift in range(0, 28, 7):
            [byte] = stream.read(1)
            length |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        yield stream.read(length)


def _unpacked(source: zipfile.ZipFile, name: str, limit: int) -> bytes | None:
    """A part's bytes, or None if there are more than the limit."""
    import zstandard

    if source.getinfo(name).file_size > limit:
        return None
    data = archive.read_part(source, name)
    if data.startswith(_ZSTANDARD):
        unpacker = zstandard.ZstdDecompressor(max_window_size=8 * archive.MOST_BYTES)
        data = unpacker.stream_reader(io.BytesIO(data)).read(limit + 1)
    return data if len(data) <= limit else None
