"""From bytes to text, in whichever encoding they were saved."""

import codecs
import re
from contextlib import suppress

from game.words.reader.code_pages import guess_code_page
from game.words.reader.formats import not_text

DAMAGED = "\ufffd"
_SAMPLE_BYTES = 4096
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")  # In text copied from a terminal.
_TWICE_ENCODED = re.compile("[ÃÎÐ][\xa0-\xbf]|â€")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be guessed."""
    if wide := _wide_encoding(data):
        text, notes = _decode_in_steps(data, wide), list[str]()
    else:
        text, notes = _decode_narrow(data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0\x1a"))
    text = _COLOUR_CODE.sub("", text)
    sample = text[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > 1 + len(sample) / 50:
        raise not_text()
    return text.replace("\ufeff", ""), notes


def _decode_in_steps(data: bytes, encoding: str) -> str:
    """One call on a file full of errors would keep the other threads waiting."""
    steps = (data[at : at + _SAMPLE_BYTES] for at in range(0, len(data), _SAMPLE_BYTES))
    return "".join(codecs.iterdecode(steps, encoding, "replace"))


def _wide_encoding(data: bytes) -> str | None:
    for encoding in _WIDE:
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    if not _CONTROL.search(sample.rstrip(b"\0").decode("latin-1")):
        return None
    best = max(_WIDE, key=lambda encoding: _alphabetic_share(sample, encoding))
    return best if _alphabetic_share(sample, best) > 0.3 else None


def _alphabetic_share(sample: bytes, encoding: str) -> float:
    """Read in the wrong width or byte order, text lands far above the world's alphabets."""
    text = sample.decode(encoding, "replace")
    return sum("\t" <= char < "\u0700" for char in text) / len(text)


def _decode_narrow(data: bytes) -> tuple[str, list[str]]:
    text = data.decode("utf-8", "replace")
    damaged = text.count(DAMAGED) - data.count(DAMAGED.encode())
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if intact >= 2 * damaged:
        return _undo_double_encoding(text), []
    encoding, name = guess_code_page(data)
    note = f"The file was read as {name} text. If letters look wrong, save it as UTF-8 or paste it."
    return _decode_in_steps(data, encoding), [note]


def _undo_double_encoding(text: str) -> str:
    """Excel shows `é` as `Ã©` when it opens UTF-8 without a mark, and then saves it that way."""
    if _TWICE_ENCODED.search(text, 0, _SAMPLE_BYTES):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode("utf-8")
    return text
