"""Unpacking a zip archive within limits, before any library sees it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.phrases import phrase
from game.words.reader.model import UnreadableError

MOST_BYTES = 16 * 2**20
_MOST_PARTS = 12_000  # A deck may have a picture and a sound for each word.
_MOST_PASSES = 5
_MOST_TAGS = 500_000  # Parsers spend their memory on elements.
_CHUNK = 64 * 1024
_NEEDED = re.compile(
    r"(?!xl/(?:drawings/|chart|pivot|calcChain|external)).*\.(?:xml|rels)|mimetype"
)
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
        cause = error.__cause__  # openpyxl wraps what a read raises.
        why = cause.phrase if isinstance(cause, UnreadableError) else _DAMAGED
        raise UnreadableError(why) from error


class _Rationed(io.BytesIO):
    """A file that can be read only a few times over, as any number of sheets may name one part."""

    _served = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._served += len(data)
        require_small(self._served, _MOST_PASSES * self.getbuffer().nbytes)
        return data


def opened(data: bytes) -> zipfile.ZipFile:
    require_small(data.count(b"PK\1\2"), _MOST_PARTS)
    return zipfile.ZipFile(io.BytesIO(data))


def unpack(data: bytes, rewrite: Callable[[str, bytes], bytes]) -> io.BytesIO:
    """An uncompressed copy of a document's XML. A zip can lie about its sizes; this one can't."""
    copy, tags = _Rationed(), 0
    with opened(data) as source, zipfile.ZipFile(copy, "w") as target:
        needed = list(filter(_NEEDED.fullmatch, dict.fromkeys(source.namelist())))
        require_small(sum(source.getinfo(name).file_size for name in needed), MOST_BYTES)
        for name in needed:
            xml = b"".join(chunks(source, name))
            # Entities would let the XML grow again after all this checking.
            if b"<!ENTITY" in xml.replace(b"\0", b""):
                raise zipfile.BadZipFile("no document defines entities")
            require_small(tags := tags + xml.count(b"<"), _MOST_TAGS)
            target.writestr(name, rewrite(name, xml))
    return copy


def chunks(source: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A part's bytes. Read in chunks, zipfile inflates no more than the part's declared size."""
    if source.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("no document is compressed in this way")
    with source.open(name) as stream:
        while chunk := stream.read(_CHUNK):
            yield chunk
