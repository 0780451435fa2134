"""Making typed text safe to store and show."""

import re
import unicodedata

# Controls, lone surrogates, and the invisible characters that hide or reorder text.
# The two joiners stay: Persian, Indic scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u2800\u3164\ud800-\udfff\ufeff\uffa0]"
)
# Unicode sorts a run of marks in quadratic time. No field holds a run as long as this, so cutting
# one short there lets in nothing that would have been refused.
_LONGEST_RUN = 400
_ENDLESS_RUN = re.compile(rf"(?<![^\w\s])([^\w\s]{{{_LONGEST_RUN}}})[^\w\s]+")


def tidy(text: str) -> str:
    """One line of composed Unicode, with single spaces and nothing invisible, in linear time."""
    line = " ".join(_INVISIBLE.sub("", text).split())
    if len(line) > _LONGEST_RUN:
        line = _ENDLESS_RUN.sub(r"\1", line)
    return unicodedata.normalize("NFC", line)
