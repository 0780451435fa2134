"""An answer as it is compared: what counts in it, without the ways of typing that do not."""

import re
import unicodedata

from game.words.letters import Spelling, characters

_APOSTROPHES = "’‘‛ʼʻ`´′׳"
_HYPHENS = "‐‑‒–—―−־・\u200c"  # The last is Persian's half-space.
_USUAL_FORMS = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-") | {"œ": "oe", "Œ": "OE"}
)
_SIGNS = "+#%&@=$€£°"  # C++ is not C
_DECIMAL_POINT = re.compile(r"(?<=\d)[.,](?=\d)")
_POINT = "·"  # stands for a decimal point while other stops are dropped
_SEPARATOR = re.compile(r"[-,;:/\s]|\.{2,}")
_NEEDLESS_SPACE = re.compile(rf"(?<=['{_SIGNS}]) | (?=[{_SIGNS}])")


def usual_forms(text: str) -> str:
    """With plain apostrophes and hyphens, and no full-width or half-width forms."""
    return unicodedata.normalize("NFKC", text.translate(_USUAL_FORMS)).translate(_USUAL_FORMS)


def compared(text: str, spelling: Spelling) -> str:
    """Letters without capitals, with the digits, apostrophes and single spaces among them."""
    if text.isascii() and text.isalpha() and text.islower():
        return text
    text = usual_forms(text).replace(_POINT, "").strip()
    if text.startswith("'") and text.endswith("'"):  # used as quotation marks
        text = text[1:-1]
    text = _SEPARATOR.sub(" ", _DECIMAL_POINT.sub(_POINT, text))
    kept = "".join(_compared_character(char, spelling) for char in characters(text))
    return _NEEDLESS_SPACE.sub("", " ".join(kept.split()))


def _compared_character(char: str, spelling: Spelling) -> str:
    if char.isdecimal():
        return str(int(char))
    return char if char in f" '{_POINT}{_SIGNS}" else spelling.compared_character(char)
