"""Making typed text safe to store and show."""

import re
import unicodedata

# Controls, lone surrogates, and the invisible characters that hide or reorder text.
# The two joiners stay: Persian, Indic scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u2800\u3164\ud800-\udfff\ufeff\uffa0]"
)


def tidy(text: str) -> str:
    """One line of composed Unicode, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))
