"""From bytes to text, in whichever encoding they were saved."""

import codecs
import re
from contextlib import suppress

from game.phrases import Phrase, phrase, translatable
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
_SAMPLE = 4096
# chardet chooses among those on offer and their kin, so that the editor can show its choice.
_KIN = "ascii iso8859-9 utf-8-sig utf-16 utf-16-be utf-32 utf-32-le utf-32-be"
_AS_OFFERED = {"mac-roman": "mac_roman", "koi8-r": "koi8_r", "iso8859-9": "cp1254"}
_AS_OFFERED |= {"big5hkscs": "big5", "euc_jis_2004": "euc_jp"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")  # In text copied from a terminal.


def decode(data: bytes, reading: Reading) -> str:
    asked = reading.asked.encoding
    encoding = _checked(asked) if asked else _detected(data)
    # One call on a file full of errors would keep the other threads waiting.
    steps = (data[at : at + _SAMPLE] for at in range(0, len(data), _SAMPLE))
    try:
        text = _COLOUR_CODE.sub("", "".join(codecs.iterdecode(steps, encoding, "replace")))
    except UnicodeError:
        raise _wrong_encoding() from None
    is_guess = not (asked or text.isascii() or encoding.startswith("utf"))
    unicode = "utf-16-le" if encoding.startswith("utf-16") else "utf-8"
    reading.chosen.encoding = asked or (
        _AS_OFFERED.get(encoding, encoding) if is_guess else unicode
    )
    if len(_CONTROL.findall(text.rstrip("\0"), 0, _SAMPLE)) > 1 + len(text[:_SAMPLE]) / 50:
        raise UnreadableError(
            phrase("This file is not text, or it is damaged. Type or paste the words.")
        )
    if is_guess:
        said = phrase(
            "The file was read as {encoding} text. If letters look wrong, choose another encoding.",
            encoding=Phrase(ENCODINGS.get(reading.chosen.encoding, encoding)),
        )
        reading.remark(said, "encoding", unsure=True)
    return text.replace("\ufeff", "")


def _detected(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        prefer_superset=True,
        include_encodings=[*ENCODINGS, *_KIN.split()],
    )
    return found["encoding"] or "utf-8"


def _checked(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        if _CHARACTER_SET.match(codecs.lookup(encoding).name):
            return encoding
    raise _wrong_encoding()


def _wrong_encoding() -> UnreadableError:
    return UnreadableError(phrase("The file cannot be read in that encoding."), "encoding")
