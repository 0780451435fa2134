"""A whole desk as one file: gzipped JSON, a line for each list, class and report.

Lines let a year be read and written a piece at a time, and gzip's checksum shows any damage.
"""

import gzip
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Annotated

from msgspec import DecodeError, Meta, Struct, json

from game.desk.lists import PackedWords, pack_words, read_language, read_title
from game.desk.model import (
    LARGEST_DESK,
    MOST_CLASSES,
    MOST_LISTS,
    MOST_STUDENTS,
    Id,
    Row,
    Sheet,
    Student,
)
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room.names import LONGEST_NAME
from game.words.entries import LARGEST_LIST_JSON, LONGEST_LIST, Entry, checked
from game.words.text import tidy

VERSION = 1
LARGEST_FILE = LARGEST_DESK
_LONGEST_LINE = LARGEST_LIST_JSON + 4096
_LARGEST_UNPACKED = 3 * LARGEST_DESK
_MOST_LINES = MOST_LISTS + MOST_CLASSES + 100_000

Short = Annotated[str, Meta(max_length=100)]
Time = Annotated[float, Meta(ge=0, le=2**33)]
SavedSettings = Annotated[dict[Short, Short | bool | int | None], Meta(max_length=100)]


class Heading(Struct, tag="wordroom-desk"):
    version: int
    settings: SavedSettings = {}


class ListLine(Struct, tag="list", dict=True):
    id: Id
    title: str
    language: str | None
    updated_at: Time
    words: Annotated[list[Entry], Meta(min_length=1, max_length=LONGEST_LIST)]

    @cached_property
    def packed(self) -> PackedWords:
        return pack_words(self.words, forgiving=True)


class ClassLine(Struct, tag="class"):
    id: Id
    name: str
    roster_only: bool
    students: Annotated[dict[Id, Student], Meta(max_length=MOST_STUDENTS)]


class ReportLine(Struct, tag="report"):
    """Follows its class's line."""

    id: Annotated[str, Meta(pattern=r"\A[!-~]{1,100}\Z")]
    class_id: Id
    at: Time
    mode: Short
    list_id: Short | None
    title: Annotated[str, Meta(max_length=300)] | None
    language: Short | None
    sheet: Sheet[Row]


Line = Heading | ListLine | ClassLine | ReportLine


class _Version(Struct):
    """What every version's first line has."""

    type: str
    version: int


class Writer:
    def __init__(self) -> None:
        self._packer = zlib.compressobj(wbits=31)  # with gzip's header and checksum

    def write(self, line: Line) -> bytes:
        return self._packer.compress(json.encode(line) + b"\n")

    def close(self) -> bytes:
        return self._packer.flush()


def read(file: IO[bytes]) -> Iterator[Line]:
    """Each line, checked as if it had been typed. Damage may show only after the last one."""
    file.seek(0)
    texts = _texts(file)
    try:
        yield _heading(next(texts, b""))
        classes_met = set()
        for text in texts:
            line = json.decode(text, type=ListLine | ClassLine | ReportLine)
            if isinstance(line, ListLine):
                _check_list(line)
            elif isinstance(line, ClassLine):
                _check_class(line)
                classes_met.add(line.id)
            else:
                _check_report(line, classes_met)
            yield line
    except _NewerFileError:
        why = phrase("This file is from a newer Wordroom. Upgrade this server first.")
        raise invalid("file", why) from None
    except (OSError, EOFError, zlib.error, DecodeError, ValueError, RecursionError, RefusalError):
        why = phrase("This is not a Wordroom desk, or it is damaged. Nothing was imported.")
        raise invalid("file", why) from None


class _NewerFileError(Exception):
    pass


def _texts(file: IO[bytes]) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
        for _ in range(_MOST_LINES):
            if not (text := unpacked.readline(_LONGEST_LINE)):
                return
            _require(text.endswith(b"\n") and unpacked.tell() <= _LARGEST_UNPACKED)
            yield text
    raise ValueError("more lines than a desk can have")


def _heading(text: bytes) -> Heading:
    stated = json.decode(text, type=_Version)
    _require(stated.type == Heading.__struct_config__.tag)
    if stated.version > VERSION:
        raise _NewerFileError
    return json.decode(text, type=Heading)


def _check_list(line: ListLine) -> None:
    line.title, line.language = read_title(line.title), read_language(line.language)
    _require(line.packed.length > 0)  # packing checks each word


def _check_class(line: ClassLine) -> None:
    line.name = read_title(line.name)
    for student in line.students.values():
        # Not the name filter, which may have changed since these were admitted.
        for name in (student.name, *student.merged_names):
            _require(0 < len(name) <= LONGEST_NAME and name == tidy(name))
        _require(max(len(student.merged_ids), len(student.merged_names)) <= MOST_STUDENTS)


def _check_report(line: ReportLine, classes_met: set[str]) -> None:
    sheet = line.sheet
    _require(line.class_id in classes_met and len(sheet.words) <= LONGEST_LIST)
    line.title = line.title and tidy(line.title)
    sheet.words = [checked(row) for row in sheet.words]
    for row in sheet.rows.values():
        _require(all(each.word < len(sheet.words) for each in row.tries))


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("not as Wordroom writes it")
