"""Unpacking a zip archive within limits, before any library sees it."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from game.phrases import phrase
from game.words.reader.model import UnreadableError

MOST_BYTES = 16 * 2**20
_MOST_PARTS = 12_000  # A deck may have a picture and a sound for each word.
_MOST_TAGS = 500_000  # Parsers spend their memory on elements.
_NEEDED = re.compile(r"(?!xl/(?:drawings/|charts/|pivot|calc|external)).*\.(?:xml|rels)|mimetype")
TOO_LARGE = phrase(
    "This file is too large once unpacked. Copy the words and their clues, and paste them here."
)
_DAMAGED = phrase("This file is damaged. Save it again, or copy the words and paste them here.")


def require_small(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(TOO_LARGE)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """What a library can raise on a damaged file is an open set."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:
        raise UnreadableError(_DAMAGED) from error


def opened(data: bytes) -> zipfile.ZipFile:
    require_small(data.count(b"PK\1\2"), _MOST_PARTS)
    return zipfile.ZipFile(io.BytesIO(data))


def xml_parts(data: bytes) -> dict[str, bytes]:
    """A document's XML, by the name of each part."""
    with opened(data) as source:
        needed = [*filter(_NEEDED.fullmatch, dict.fromkeys(source.namelist()))]
        require_small(sum(source.getinfo(name).file_size for name in needed), MOST_BYTES)
        parts = {name: read_part(source, name) for name in needed}
    require_small(sum(xml.count(b"<") for xml in parts.values()), _MOST_TAGS)
    # Entities would let the XML grow again after all this checking.
    if any(b"<!ENTITY" in xml.replace(b"\0", b"") for xml in parts.values()):
        raise zipfile.BadZipFile("no document defines entities")
    return parts


def zipped(parts: dict[str, bytes]) -> bytes:
    """For a library to read. A zip can lie about its sizes; this one can't."""
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as target:
        for name, xml in parts.items():
            target.writestr(name, xml)
    return copy.getvalue()


def read_part(source: zipfile.ZipFile, name: str, limit: int = MOST_BYTES) -> bytes:
    """Told how much to read, zipfile inflates no more, whatever the part really holds."""
    about = source.getinfo(name)
    if about.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("no document is compressed in this way")
    with source.open(name) as stream:
        return stream.read(min(about.file_size, limit))
