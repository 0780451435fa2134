"""From bytes to text, in whichever encoding they were saved."""

import codecs
import re
import sys
from contextlib import suppress
from typing import Any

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
# chardet chooses among those and their kin, so that the editor can show its choice.
_AS_OFFERED = {"mac-roman": "mac_roman", "koi8-r": "koi8_r", "iso8859-9": "cp1254"}
_AS_OFFERED |= {"big5hkscs": "big5", "euc_jis_2004": "euc_jp"}
_AS_OFFERED |= dict.fromkeys(("utf-16", "utf-16-be"), "utf-16-le")
_AS_OFFERED |= dict.fromkeys(("ascii", "utf-8-sig", "utf-32", "utf-32-le", "utf-32-be"), "utf-8")
_AMONG: dict[str, Any] = {
    "include_encodings": [*ENCODINGS, *_AS_OFFERED],
    "exclude_encodings": ["cp850"],  # It would be chosen for one English file from Windows in five.
    "max_bytes": sys.maxsize,
    "compat_names": False,
    "prefer_superset": True,
}
# Python's codecs also include compressors, escapes and the like.
_CHARACTER_SET = re.compile(r"utf-[813]|cp\d|iso8859|mac-|koi8|gb|big5|euc_|shift_jis|tis|ascii")
_STEP = 4096  # One call on a file full of errors would keep the other threads waiting.


def decode(data: bytes, reading: Reading) -> str:
    import chardet

    # It names none for a short paste with a control character in it.
    encoding = reading.asked.encoding or chardet.detect(data, **_AMONG)["encoding"] or "utf-8"
    is_plain = data.isascii() and not encoding.startswith("utf")  # Any encoding would do for it.
    offered = "utf-8" if is_plain else _AS_OFFERED.get(encoding, encoding)
    chosen = reading.choose("encoding", offered)
    if not chosen.startswith("utf"):
        said = phrase(
            "The file was read as {encoding} text. If letters look wrong, choose another encoding.",
            encoding=Phrase(ENCODINGS.get(chosen, chosen)),
        )
        reading.doubt(said, "encoding")
    with suppress(LookupError, ValueError):
        if _CHARACTER_SET.match(codecs.lookup(encoding).name):
            steps = (data[at : at + _STEP] for at in range(0, len(data), _STEP))
            return "".join(codecs.iterdecode(steps, encoding, "replace")).replace("\ufeff", "")
    raise UnreadableError(phrase("The file cannot be read in that encoding."), "encoding")
