"""Room codes: six consonants, easy to read out and unable to spell a word."""

import re
import secrets

_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 6
# A code stands in huge letters on the projector, and students read vowels into it.
_UNFORTUNATE = re.compile("FCK|FKN|SHT|CNT|DCK|NGR|NGG|FGT|KKK|WTF|STF|XXX|SLT|TWT|PRN|BTC|WNK")


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(_CONSONANTS) for _ in range(_LENGTH))
        if not _UNFORTUNATE.search(code):
            return code


def read_code(typed: str) -> str | None:
    """The code that was meant, or None if this cannot be one."""
    code = "".join(typed.split()).upper()
    return code if len(code) == _LENGTH and code.isascii() and code.isalpha() else None
