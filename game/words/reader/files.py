"""Telling what kind of file some bytes are: one to read, or one to refuse by name."""

import re

from game.phrases import phrase
from game.words.reader import archive, documents, flashcards
from game.words.reader.decoding import decode
from game.words.reader.model import Choices, Reading, Table, UnreadableError
from game.words.reader.sheets import Sheet, choose_sheet, require_sheet
from game.words.reader.text import read_text

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_XLS_STREAM = re.compile(b"W\0o\0r\0k\0b\0o\0o\0k\0|B\0o\0o\0k\0\0\0")

_PICTURE = phrase("This is a picture, not a word list. Type or paste the words.")
_DOCUMENT = phrase("This kind of document cannot be read. Copy its words and paste them here.")
_SIGNATURES = {
    rb"\s*%PDF-": phrase(
        "This is a PDF, not a word list. Open it, copy the words and paste them here."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}": _PICTURE,
    rb"RIFF....WEBP|\0...ftyp(?:hei|mif|avif)|\s*<svg": _PICTURE,
    rb"RIFF....(?:WAVE|AVI )|\0...ftyp|ID3[\2-\4]|OggS\0": phrase(
        "This is a sound or a video, not a word list. Type or paste the words."
    ),
    _OLD_OFFICE: phrase(
        "This is an old (.doc) or password-protected Office file. "
        "Open it, copy the words and paste them here."
    ),
    rb"\{\\rtf": phrase(
        "This is a rich text (.rtf) document, not a word list. "
        "Open it, copy the words and paste them here."
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ": phrase(
        "This is a compressed archive, not a word list. Unpack it first."
    ),
    rb"\s*(?i:<!doctype html[^>]*>\s*<|<html[^>]*>\s*<|<\?xml )": phrase(
        "This is a web page, not a word list. Open it, copy the words and paste them here."
    ),
}


def read_table(data: bytes, asked: Choices, reading: Reading) -> Table:
    contents = read_contents(data, asked.encoding, reading)
    if not isinstance(contents, str):
        return choose_sheet(contents, asked, reading)
    if cards := flashcards.json_in(contents):
        return choose_sheet(flashcards.read_json(cards), asked, reading)
    require_sheet(asked, 1)
    return read_text(contents, asked, reading)


def read_contents(data: bytes, encoding: str | None, reading: Reading) -> str | list[Sheet]:
    """A file's text, or its sheets if it has rows and columns of its own."""
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        with archive.refusing_damage():
            return _open_zip(data)
    if data.startswith(_OLD_OFFICE) and _XLS_STREAM.search(data):
        with archive.refusing_damage():
            return documents.read_with_calamine(data)
    _refuse_by_signature(data[:512].removeprefix(b"\xef\xbb\xbf"))
    return decode(data, encoding, reading)


def _refuse_by_signature(start: bytes) -> None:
    for signature, why in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise UnreadableError(why)


def _open_zip(data: bytes) -> list[Sheet]:
    names = archive.names(data)

    def has(*prefixes: str) -> bool:
        return any(name.startswith(prefixes) for name in names)

    if has("collection.anki"):
        return flashcards.read_anki(data)
    if has("word/"):
        return documents.read_docx(archive.unpack(data))
    if has("content.xml") and b".spreadsheet" in archive.part(data, "mimetype"):
        return documents.read_with_calamine(archive.unpack(data).getvalue())
    if has("ppt/", "content.xml", "Index/", "xl/workbook.bin"):
        raise UnreadableError(_DOCUMENT)
    if has("[Content_Types].xml"):
        return documents.read_xlsx(archive.unpack(data))
    raise UnreadableError(phrase("This is a zip archive, not a word list. Unpack it first."))
