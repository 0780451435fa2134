"""A whole desk as one file: gzipped JSON, in lines of media, lists, classes and reports.

Lines let a year be read and written a piece at a time, and gzip's checksum shows any damage.
"""

import gzip
import re
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import IO, Annotated

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from game.desk import media
from game.desk.lists import PackedWords, pack_words, read_language, read_title
from game.desk.model import LARGEST_DESK, Accents, Articles, Decision, Edits, Id, Student, Time
from game.learning.report import Report, Sitting
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.storage import format, migrations
from game.words.entries import LARGEST_LIST_JSON, LONGEST_LIST, Entry
from game.words.text import tidy

VERSION = migrations.FILE_VERSION
# With room to spare, since a result is never refused, and whatever is exported must import.
LARGEST_FILE = LARGEST_DESK * 3 // 2
_LARGEST_UNPACKED = 10 * LARGEST_DESK
_LONGEST_LINE = 4 * LARGEST_LIST_JSON
_MOST_LINES = 2_000_000
_LONGEST_LABEL = 300
_IN_A_LINE = 2500  # words, or attempts
_ANY_ID = re.compile(r"[!-~]{1,100}")
_LAST_TIME, _MOST_POINTS = 2**33, 2**40

Short = Annotated[str, Meta(max_length=100)]
SavedSettings = Annotated[dict[Short, Short | bool | int | None], Meta(max_length=100)]


class Heading(Struct, tag="wordroom-desk"):
    version: int
    settings: SavedSettings = {}
    other_settings: Annotated[dict[Short, SavedSettings], Meta(max_length=100)] = {}


class ListLine(Struct, tag="list", dict=True):
    id: Id
    title: str
    language: str | None
    updated_at: Time
    words: Annotated[list[Entry], Meta(min_length=1, max_length=LONGEST_LIST)]
    edits: Edits = {}
    origin: Id | None = None
    accents: Accents = "nearly"
    articles: Articles = "nearly"

    @cached_property
    def packed(self) -> PackedWords:
        return pack_words(self.words, forgiving=True)


class MediaLine(Struct, tag="media", dict=True):
    """Pictures and recordings. They come before the lists that name them."""

    data: Annotated[list[bytes], Meta(max_length=media.MOST_AT_ONCE)]

    @cached_property
    def files(self) -> list[media.File]:
        return [*map(media.read_exported, self.data)]


class ClassLine(Struct, tag="class"):
    id: Id
    name: str
    roster_only: bool
    students: dict[Id, Student]
    deleted_ids: list[Id] = []
    changed_at: Time = 0
    active_at: Time = 0
    young: bool = False


class ReportLine(Struct, tag="report"):
    """All or part of a report. It follows its class's line."""

    class_id: Id | None
    report: Report
    revised_at: Time
    decisions: dict[Short, Decision] = {}


class RemovalsLine(Struct, tag="removals"):
    """As `Desk` and `ReportIndex` have them. It is the last line."""

    deleted_lists: dict[Id, Edits]
    deleted_classes: dict[Id, Time]
    moved: dict[Short, Short]


Line = Heading | MediaLine | ListLine | ClassLine | ReportLine | RemovalsLine
_decode_line = json.Decoder(MediaLine | ListLine | ClassLine | ReportLine | RemovalsLine).decode


class _Version(Struct):
    """What every version's first line has."""

    type: str
    version: int


class Writer:
    def __init__(self) -> None:
        self._packer = zlib.compressobj(3, wbits=31)  # with gzip's header and checksum

    def write(self, line: Line) -> bytes:
        lines = _in_parts(line) if isinstance(line, ReportLine) else [line]
        return b"".join(self._packer.compress(json.encode(each) + b"\n") for each in lines)

    def close(self) -> bytes:
        return self._packer.flush()


def _in_parts(line: ReportLine) -> Iterator[ReportLine]:
    """An import is a union, so a report of any size can go as several short lines."""
    words, sittings, size = line.report.words, list[Sitting](), 0
    while len(words) > _IN_A_LINE:
        # With a sitting, or the desk would take it for an empty report.
        someone = [replace(each, attempts=[]) for each in line.report.sittings[:1]]
        yield replace(line, report=replace(line.report, words=words[:_IN_A_LINE], sittings=someone))
        words = words[_IN_A_LINE:]
    for sitting in line.report.sittings:
        # Attempts with no number are told apart by counting them, so they stay together.
        first_cut = max(_IN_A_LINE, sum(not each.number for each in sitting.attempts))
        cuts = [0, *range(first_cut, len(sitting.attempts), _IN_A_LINE), len(sitting.attempts)]
        for start, end in pairwise(cuts):
            if size and size + end - start > _IN_A_LINE:
                yield replace(line, report=replace(line.report, words=words, sittings=sittings))
                words, sittings, size = [], [], 0
            sittings.append(replace(sitting, attempts=sitting.attempts[start:end]))
            size += end - start
    yield replace(line, report=replace(line.report, words=words, sittings=sittings))


def read(file: IO[bytes]) -> Iterator[Line]:
    """Each line, checked as if it had been typed. Damage may show only after the last one."""
    file.seek(0)
    texts = _texts(file)
    try:
        yield (heading := _heading(next(texts, b"")))
        classes_met: set[str | None] = {None}
        files_met = 0
        for text in texts:
            line = _decode_line(migrations.upgrade_line(text, heading.version))
            if isinstance(line, ListLine):
                _check_list(line)
            elif isinstance(line, MediaLine):
                files_met += len(line.files)  # reading checks each
                _require(files_met <= media.MOST_FILES)
            elif isinstance(line, ClassLine):
                _check_class(line)
                classes_met.add(line.id)
            elif isinstance(line, ReportLine):
                _require(line.class_id in classes_met)
                _check_report(line.report)
            yield line
    except _NewerFileError:
        why = phrase("This file is from a newer Wordroom. Upgrade this server first.")
        raise invalid("file", why) from None
    except _DAMAGE:
        why = phrase("This is not a Wordroom desk, or it is damaged. Nothing was imported.")
        raise invalid("file", why) from None


class _NewerFileError(Exception):
    pass


_DAMAGE = (
    *(OSError, EOFError, zlib.error),
    *(DecodeError, ValueError, OverflowError, RecursionError, RefusalError),
)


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
    _require(stated.type == Heading.__struct_config__.tag and stated.version > 0)
    if stated.version > VERSION:
        raise _NewerFileError
    heading = json.decode(text, type=Heading)
    format.encode(heading)  # a number may be too large to store
    return heading


def _check_list(line: ListLine) -> None:
    line.title, line.language = read_title(line.title), read_language(line.language)
    _require(line.packed.length > 0)  # packing checks each word


def _check_class(line: ClassLine) -> None:
    line.name = read_title(line.name)
    format.encode(line)
    for student in line.students.values():
        # Not the rules for names, which may have changed since these were admitted.
        _require(all(name and _is_label(name) for name in (student.name, *student.merged_names)))


def _check_report(report: Report) -> None:
    """Not the rules for lists either: these words have been played."""
    format.encode(report)
    report.title = report.title and tidy(report.title)
    ids = [report.id, *(sitting.client_id for sitting in report.sittings)]
    _require(all(map(_ANY_ID.fullmatch, ids)) and len(set(ids[1:])) == len(report.sittings))
    labels = [report.mode, report.list_id, report.title, report.language]
    labels += [sitting.name for sitting in report.sittings]
    _require(all(_is_label(each) for each in labels if each))
    _require(all(entry.word and len(entry.item) <= _LONGEST_LABEL for entry in report.words))
    _require(all(abs(sitting.points) < _MOST_POINTS for sitting in report.sittings))
    times = [report.at, *(each.at for sitting in report.sittings for each in sitting.attempts)]
    times += [sitting.handed_in_at or 0 for sitting in report.sittings]
    if marking := report.marking:
        _require(marking.test == report.id)
        times += [marking.set_at, marking.released_at, *(each.at for each in marking.rulings)]
    _require(min(times) >= 0 and max(times) <= _LAST_TIME)


def _is_label(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and text == tidy(text)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("not as Wordroom writes it")
