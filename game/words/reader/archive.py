"""Unpacking a workbook's zip archive within limits, before any XML parser sees it."""

import io
import re
import zipfile
from collections.abc import Iterator

from game.words.reader.formats import PASTE_INSTEAD, SAVE_INSTEAD
from game.words.reader.results import UnreadableError

_MOST_PARTS = 1000
_MOST_PASSES = 5
_MOST_BYTES = 16 * 1024 * 1024
# Parsers spend their memory on elements, and let go of it only at the end of a row or a string.
_MOST_TAGS = 500_000
_MOST_TAGS_AT_ONCE = 40_000
_RELEASE = re.compile(rb"[</:](?:row|si)[ >]")
_CHUNK = 64 * 1024
_NOT_NEEDED = ("xl/drawings/", "xl/charts/", "xl/pivot", "xl/calcChain", "xl/externalLinks/")
_OTHER_ARCHIVES = (
    ("word/", "a Word document", PASTE_INSTEAD),
    ("ppt/", "a PowerPoint presentation", PASTE_INSTEAD),
    ("content.xml", "an OpenDocument file", SAVE_INSTEAD),
    ("Index/", "a Numbers or Pages file", SAVE_INSTEAD),
    ("xl/workbook.bin", "a binary (.xlsb) workbook", SAVE_INSTEAD),
    ("collection.anki", "an Anki package", "In Anki, export “Notes in Plain Text” instead."),
)


class TooLargeError(UnreadableError):
    def __init__(self) -> None:
        super().__init__(
            "This workbook is too large once unpacked. "
            "Copy the words and their clues, and paste them here."
        )


class _Rationed(io.BytesIO):
    """A file that can be read only a few times over, as any number of sheets may name one part."""

    _served = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._served += len(data)
        if self._served > _MOST_PASSES * self.getbuffer().nbytes:
            raise TooLargeError
        return data


def unpack_workbook(data: bytes) -> io.BytesIO:
    """An uncompressed copy of the workbook's XML. A zip can lie about its sizes; this one can't."""
    if data.count(b"PK\1\2") > _MOST_PARTS:
        raise TooLargeError
    copy = _Rationed()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        _refuse_other_archives(source.namelist())
        parts = {part.filename: part for part in source.infolist() if _is_needed(part.filename)}
        if sum(part.file_size for part in parts.values()) > _MOST_BYTES:
            raise TooLargeError
        tags = 0
        for name, part in parts.items():
            with target.open(name, "w") as output:
                for chunk in _chunks(source, part):
                    tags += chunk.count(b"<")
                    if tags > _MOST_TAGS:
                        raise TooLargeError
                    output.write(chunk)
    return copy


def _refuse_other_archives(names: list[str]) -> None:
    for prefix, kind, advice in _OTHER_ARCHIVES:
        if any(name.startswith(prefix) for name in names):
            raise UnreadableError(f"This is {kind}, which cannot be read here. {advice}")
    if "[Content_Types].xml" not in names:
        raise UnreadableError("This is a zip archive, not a word list. Unpack it first.")


def _is_needed(name: str) -> bool:
    return name.endswith((".xml", ".rels")) and not name.startswith(_NOT_NEEDED)


def _chunks(source: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """A part's bytes. Read in chunks, zipfile inflates no more than the part's declared size."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("no spreadsheet compresses in this way")
    held, previous = 0, b""
    with source.open(part) as stream:
        while chunk := stream.read(_CHUNK):
            # Entities would let the XML grow again after all this checking.
            if b"<!ENTITY" in (previous[-16:] + chunk).replace(b"\0", b""):
                raise zipfile.BadZipFile("no spreadsheet defines entities")
            held = chunk.count(b"<") + (0 if _RELEASE.search(chunk) else held)
            if held > _MOST_TAGS_AT_ONCE:
                raise TooLargeError
            previous = chunk
            yield chunk
