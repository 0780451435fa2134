"""Recognising files that are no word list, so that the refusal can name them."""

import re

from game.words.reader.results import UnreadableError

PASTE_INSTEAD = "Open it, copy the words and paste them here."
SAVE_INSTEAD = "Save it as .xlsx or .csv, or copy the words and paste them here."
_TYPE_INSTEAD = "Type or paste the words, or choose a .txt, .csv, .tsv or .xlsx file."

_SIGNATURES = (
    (rb"\s*%PDF-", "a PDF", PASTE_INSTEAD),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}", "a picture", _TYPE_INSTEAD),
    (rb"RIFF....WEBP|\0...ftyp(?:hei|mif|avif)|\s*<svg", "a picture", _TYPE_INSTEAD),
    (rb"RIFF....(?:WAVE|AVI )|\0...ftyp|ID3[\2-\4]|OggS\0", "a sound or a video", _TYPE_INSTEAD),
    (rb"\xd0\xcf\x11\xe0", "an old (.xls, .doc) or password-protected Office file", SAVE_INSTEAD),
    (rb"\{\\rtf", "a rich text (.rtf) document", PASTE_INSTEAD),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ", "a compressed archive", "Unpack it first."),
    (rb"\s*(?i:<!doctype html[^>]*>\s*<|<html[^>]*>\s*<|<\?xml )", "a web page", PASTE_INSTEAD),
    (rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', "a JSON file", _TYPE_INSTEAD),
)


def refuse_other_formats(data: bytes) -> None:
    start = data[:512].removeprefix(b"\xef\xbb\xbf")
    for signature, kind, advice in _SIGNATURES:
        if re.match(signature, start, re.DOTALL):
            raise UnreadableError(f"This is {kind}, not a word list. {advice}")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def not_text() -> UnreadableError:
    return UnreadableError(f"This file is not text, or it is damaged. {_TYPE_INSTEAD}")
