"""From bytes to text, in whichever encoding they were saved."""

import codecs
import re
from contextlib import suppress

from game.phrases import Phrase, phrase, translatable
from game.words.reader.code_pages import guess_code_page
from game.words.reader.model import Reading, UnreadableError

# Those that the editor offers, by Python's name for each.
ENCODINGS = {
    "utf-8": translatable("Unicode (UTF-8)"),
    "utf-16-le": translatable("Unicode (UTF-16)"),
    "cp1252": translatable("Western European (Windows)"),
    "mac_roman": translatable("Western European (Mac)"),
    "cp850": translatable("Western European (DOS)"),
    "cp1250": translatable("Central European (Windows)"),
    "cp1257": translatable("Baltic (Windows)"),
    "cp1254": translatable("Turkish (Windows)"),
    "cp1253": translatable("Greek (Windows)"),
    "cp1251": translatable("Cyrillic (Windows)"),
    "koi8_r": translatable("Cyrillic (KOI8-R)"),
    "cp866": translatable("Cyrillic (DOS)"),
    "cp1255": translatable("Hebrew (Windows)"),
    "cp1256": translatable("Arabic (Windows)"),
    "cp874": translatable("Thai (Windows)"),
    "cp1258": translatable("Vietnamese (Windows)"),
    "gb18030": translatable("Simplified Chinese (GBK)"),
    "big5": translatable("Traditional Chinese (Big5)"),
    "cp932": translatable("Japanese (Shift JIS)"),
    "euc_jp": translatable("Japanese (EUC)"),
    "cp949": translatable("Korean (Windows)"),
}
# Python's codecs also include compressors, escapes and the like.
_CHARACTER_SET = re.compile(
    r"utf-(?:8|16|32)|cp\d|iso8859|mac-|koi8|gb|big5|euc_|shift_jis|tis|ascii"
)
DAMAGED = "\ufffd"
_SAMPLE_BYTES = 4096
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")  # In text copied from a terminal.
_TWICE_ENCODED = re.compile("[ÃÎÐ][\xa0-\xbf]|â€")


def decode(data: bytes, encoding: str | None, reading: Reading) -> str:
    if encoding:
        text = _decode_as_asked(data, encoding)
        reading.chosen.encoding = encoding
    elif wide := _wide_encoding(data):
        text = _decode_in_steps(data, wide)
    else:
        text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0\x1a"), reading)
    text = _COLOUR_CODE.sub("", text)
    sample = text[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > 1 + len(sample) / 50:
        raise _not_text()
    return text.replace("\ufeff", "")


def _decode_as_asked(data: bytes, encoding: str) -> str:
    with suppress(LookupError, ValueError):
        if _CHARACTER_SET.match(codecs.lookup(encoding).name):
            return _decode_in_steps(data, encoding)
    raise UnreadableError(phrase("The file cannot be read in that encoding."), "encoding")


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


def _decode_narrow(data: bytes, reading: Reading) -> str:
    text = data.decode("utf-8", "replace")
    damaged = text.count(DAMAGED) - data.count(DAMAGED.encode())
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if intact >= 2 * damaged:
        reading.chosen.encoding = "utf-8"
        return _undo_double_encoding(text)
    encoding = reading.chosen.encoding = guess_code_page(data)
    if not encoding:
        raise _not_text()
    said = phrase(
        "The file was read as {encoding} text. If letters look wrong, choose another encoding.",
        encoding=Phrase(ENCODINGS[encoding]),
    )
    reading.note(said, "encoding", unsure=True)
    return _decode_in_steps(data, encoding)


def _undo_double_encoding(text: str) -> str:
    """Excel shows `é` as `Ã©` when it opens UTF-8 without a mark, and then saves it that way."""
    if _TWICE_ENCODED.search(text, 0, _SAMPLE_BYTES):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode("utf-8")
    return text


def _not_text() -> UnreadableError:
    return UnreadableError(
        phrase("This file is not text, or it is damaged. Type or paste the words.")
    )
