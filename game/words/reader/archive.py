"""Unpacking a zip archive within limits, before any library sees it."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from game.phrases import phrase
from game.words.reader.model import UnreadableError

MOST_BYTES = 16 * 2**20
_MOST_PARTS = 1000
_MOST_PASSES = 5
# Parsers spend their memory on elements, and let go of it only at the end of a row or a string.
_MOST_TAGS = 500_000
_MOST_TAGS_AT_ONCE = 40_000
_RELEASE = re.compile(rb"[</:](?:row|si|p)[ >]")
_CHUNK = 64 * 1024
_NOT_NEEDED = ("xl/drawings/", "xl/charts/", "xl/pivot", "xl/calcChain", "xl/externalLinks/")


def too_large_unpacked() -> UnreadableError:
    return UnreadableError(
        phrase(
            "This file is too large once unpacked. "
            "Copy the words and their clues, and paste them here."
        )
    )


@contextmanager
def refusing_damage() -> Iterator[None]:
    """What a library can raise on a damaged file is an open set."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:
        if isinstance(error.__cause__, UnreadableError):  # openpyxl wraps what a read raises.
            raise UnreadableError(error.__cause__.phrase) from error
        raise UnreadableError(
            phrase("This file is damaged. Save it again, or copy the words and paste them here.")
        ) from error


class _Rationed(io.BytesIO):
    """A file that can be read only a few times over, as any number of sheets may name one part."""

    _served = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._served += len(data)
        if self._served > _MOST_PASSES * self.getbuffer().nbytes:
            raise too_large_unpacked()
        return data


def names(data: bytes) -> list[str]:
    if data.count(b"PK\1\2") > _MOST_PARTS:
        raise too_large_unpacked()
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        return source.namelist()


def part(data: bytes, name: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        if source.getinfo(name).file_size > MOST_BYTES:
            raise too_large_unpacked()
        return b"".join(_chunks(source, source.getinfo(name)))


def unpack(data: bytes) -> io.BytesIO:
    """An uncompressed copy of a document's XML. A zip can lie about its sizes; this one can't."""
    copy = _Rationed()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {each.filename: each for each in source.infolist()}
        needed = {name: each for name, each in parts.items() if _is_needed(name)}
        if sum(each.file_size for each in needed.values()) > MOST_BYTES:
            raise too_large_unpacked()
        for name in parts.keys() - needed.keys():
            target.writestr(name, b"")  # A picture must be there, but nobody looks at it.
        tags = 0
        for name, each in needed.items():
            with target.open(name, "w") as output:
                for chunk in _checked_xml(_chunks(source, each)):
                    tags += chunk.count(b"<")
                    if tags > _MOST_TAGS:
                        raise too_large_unpacked()
                    output.write(chunk)
    return copy


def _is_needed(name: str) -> bool:
    return name.endswith((".xml", ".rels", "mimetype")) and not name.startswith(_NOT_NEEDED)


def _chunks(source: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A part's bytes. Read in chunks, zipfile inflates no more than the part's declared size."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("no document is compressed in this way")
    with source.open(member) as stream:
        while chunk := stream.read(_CHUNK):
            yield chunk


def _checked_xml(chunks: Iterator[bytes]) -> Iterator[bytes]:
    held, previous = 0, b""
    for chunk in chunks:
        # Entities would let the XML grow again after all this checking.
        if b"<!ENTITY" in (previous[-16:] + chunk).replace(b"\0", b""):
            raise zipfile.BadZipFile("no document defines entities")
        held = chunk.count(b"<") + (0 if _RELEASE.search(chunk) else held)
        if held > _MOST_TAGS_AT_ONCE:
            raise too_large_unpacked()
        previous = chunk
        yield chunk
