"""Telling what kind of file some bytes are: one to read, or one to refuse by name."""

import re
from collections.abc import Iterator

from game.phrases import phrase
from game.words.reader import anki, archive, json_cards, workbooks
from game.words.reader.decoding import decode
from game.words.reader.model import Reading, Row, Table, UnreadableError, within_limit
from game.words.reader.parts import choose_part
from game.words.reader.sheets import Sheet, choose_sheet, require_sheet
from game.words.reader.text import lines_of, read_lines

Contents = Iterator[Row] | list[Sheet]

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_XLS_STREAM = re.compile(b"W\0o\0r\0k\0b\0o\0o\0k\0|B\0o\0o\0k\0\0\0")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_LOOKED_AT = 4096
_NUMBER = re.compile(r"\t\d+[.:-]\d[\d:-]*+(?:\t|$)")  # Its format may show it in another way.
_WITHOUT_FORMATS = phrase("In an .xls file, 50% is read as 0.5. Save it as .xlsx to keep formats.")
_PDF = phrase("This is a PDF, not a word list. Open it, copy the words and paste them here.")
_PICTURE = phrase("This is a picture, not a word list. Type or paste the words.")
_SOUND = phrase("This is a sound or a video, not a word list. Type or paste the words.")
_DOCUMENT = phrase("This kind of document cannot be read. Copy its words and paste them here.")
_ARCHIVE = phrase("This is a compressed archive, not a word list. Unpack it first.")
_SIGNATURES = {
    rb"\s*%PDF-": _PDF,
    rb"\{\\rtf": phrase(
        "This is a rich text (.rtf) document, not a word list. "
        "Open it, copy the words and paste them here."
    ),
    rb"\s*(?i:<!doctype html[^>]*>\s*<|<html[^>]*>\s*<|<\?xml )": phrase(
        "This is a web page, not a word list. Open it, copy the words and paste them here."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}": _PICTURE,
    rb"RIFF....WEBP|\0...ftyp(?:hei|mif|avif)|\s*<svg": _PICTURE,
    rb"RIFF....(?:WAVE|AVI )|\0...ftyp|ID3[\2-\4]|OggS\0": _SOUND,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ": _ARCHIVE,
    _OLD_OFFICE: phrase(
        "This is an old (.doc) or password-protected Office file. "
        "Open it, copy the words and paste them here."
    ),
}


def read_table(data: bytes, reading: Reading) -> Table:
    contents = read_contents(data, reading)
    if isinstance(contents, list):
        table = choose_sheet(contents, reading)
        if data.startswith(_OLD_OFFICE) and any(_NUMBER.search(row.text) for row in table.rows):
            reading.remark(_WITHOUT_FORMATS, unsure=True)
        return table
    require_sheet(reading.asked.sheet, 1)
    return read_lines(choose_part(within_limit(contents), reading), reading)


def read_contents(data: bytes, reading: Reading) -> Contents:
    """A file's lines, or its sheets if it has rows and columns of its own."""
    with archive.refusing_damage():
        if data.startswith((b"PK\3\4", b"PK\5\6")):
            return _open_zip(data)
        if data.startswith(_OLD_OFFICE) and _XLS_STREAM.search(data):
            return workbooks.read_workbook(data)
    for signature, why in _SIGNATURES.items():
        if re.match(signature, data[:512].removeprefix(b"\xef\xbb\xbf"), re.DOTALL):
            raise UnreadableError(why)
    text = decode(data, reading)
    start = text.rstrip("\0")[:_LOOKED_AT]
    if len(_CONTROL.findall(start)) > 1 + len(start) / 50:
        why = phrase("This file is not text, or it is damaged. Type or paste the words.")
        raise UnreadableError(why)
    return json_cards.read_json(text) or lines_of(text)


def _open_zip(data: bytes) -> Contents:
    with archive.opened(data) as source:
        names = source.namelist()
        kind = archive.read_part(source, "mimetype", _LOOKED_AT) if "mimetype" in names else b""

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
    raise UnreadableError(_ARCHIVE)
