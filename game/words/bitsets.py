"""Sets of words held as integers: bit i is set if word i of some list is a member.

`&` and `|` then work on a whole dictionary in microseconds, and `bit_count()` is a set's size.
"""

import re
from collections.abc import Iterable


def where(values: bytes, wanted: Iterable[int]) -> int:
    """The set of the places in `values` that hold one of the wanted bytes."""
    digits = bytearray(b"0" * 256)
    for value in wanted:
        digits[value] = ord("1")
    return int(values.translate(digits)[::-1] or b"0", 2)


def first(count: int) -> int:
    """The set of the first `count` places."""
    return (1 << count) - 1


def members(bits: int) -> list[int]:
    """The places in a set, in order."""
    return [one.start() for one in re.finditer("1", f"{bits:b}"[::-1])]
