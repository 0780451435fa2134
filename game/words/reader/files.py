"""Telling what kind of file some bytes are: one to read, or one to refuse by name."""

import re
from collections.abc import Iterator, Sequence

from game.phrases import counted, phrase
from game.words.reader import anki, archive, json_cards, workbooks
from game.words.reader.decoding import decode
from game.words.reader.model import Media, Reading, Row, Table, UnreadableError, within_limit
from game.words.reader.parts import choose_part
from game.words.reader.sheets import Sheet, choose_sheet, require_sheet
from game.words.reader.text import lines_of, read_lines

Contents = Iterator[Row] | list[Sheet]

_ZIP = (b"PK\3\4", b"PK\5\6")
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


def read_table(data: bytes, reading: Reading) -> Table:
    contents = read_contents(data, reading)
    if isinstance(contents, list):
        return choose_sheet(contents, reading)
    require_sheet(reading.asked.sheet, 1)
    return read_lines(choose_part(within_limit(contents), reading), reading)


def read_contents(data: bytes, reading: Reading) -> Contents:
    """A file's lines, or its sheets if it has rows and columns of its own."""
    with archive.refusing_damage():
        if data.startswith(_ZIP):
            return _open_zip(data)
        if data.startswith(_OLD_OFFICE) and _XLS_STREAM.search(data):
            return workbooks.read_with_calamine(data)
    _refuse_by_signature(data[:512].removeprefix(b"\xef\xbb\xbf"))
    text = decode(data, reading)
    return json_cards.read_json(cards) if (cards := json_cards.json_in(text)) else lines_of(text)


def add_media(data: bytes, rows: Sequence[Row], reading: Reading) -> None:
    """Of several in a note, those in the word's own field come first."""
    reading.media = [Media()] * len(rows)
    if not data.startswith(_ZIP) or b"collection.anki" not in data:
        return
    own = (reading.chosen.word_column or 1) - 1
    with archive.refusing_damage():
        reading.media, lost = anki.read_media(data, [row.cell(own) + row.text for row in rows])
    if lost:
        said = counted(
            "{count} picture or sound is not in the deck, or is too large.",
            "{count} pictures or sounds are not in the deck, or are too large.",
            lost,
        )
        reading.remark(said)


def _refuse_by_signature(start: bytes) -> None:
    for signature, why in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise UnreadableError(why)


def _open_zip(data: bytes) -> Contents:
    with archive.opened(data) as source:
        names = source.namelist()
        kind = next(archive.chunks(source, "mimetype"), b"") if "mimetype" in names else b""

    def has(*prefixes: str) -> bool:
        return any(name.startswith(prefixes) for name in names)

    if has("collection.anki"):
        return anki.read_anki(data)
    if has("word/"):
        from game.words.reader.word_documents import read_docx

        return read_docx(data)
    if b".spreadsheet" in kind:
        return workbooks.read_ods(data)
    if has("ppt/", "content.xml", "Index/", "xl/workbook.bin"):
        raise UnreadableError(_DOCUMENT)
    if has("[Content_Types].xml"):
        return workbooks.read_xlsx(data)
    raise UnreadableError(phrase("This is a zip archive, not a word list. Unpack it first."))
