"""A workbook's cell as its author saw it: `50%` and `12:15` are stored as 0.5 and 0.51."""

import datetime
import decimal
import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from babel.dates import format_datetime
from babel.numbers import format_decimal

_BY_THE_READERS_COUNTRY = "mm-dd-yy"
_NOT_SHOWN = re.compile(r"\[(?![$hms])[^\]]*\]|\[\$-[^\]]*\]|[_*].")  # Colours and padding.
_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]'
_MINUTES = re.compile(r"(?i)(?<=h\W)mm?|mm?(?=\Ws)")
_DATE_CODES = re.compile(r"(?i)am/pm|y+|m+|d+|h+|s+")


def as_shown(cell: Any) -> object:
    """The value as text in the cell's format, or as it is where that is not understood."""
    value = cell.value
    if isinstance(value, str | bool | None) or cell.number_format in (
        "General",
        _BY_THE_READERS_COUNTRY,
    ):
        return value
    pattern = _NOT_SHOWN.sub("", cell.number_format[:100].partition(";")[0])
    with suppress(ValueError, KeyError, ArithmeticError):
        if isinstance(value, datetime.timedelta):
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in pattern)
        if isinstance(value, datetime.time):
            value = datetime.datetime.combine(datetime.date.min, value)
        if isinstance(value, datetime.date):
            return format_datetime(value, _date_pattern(pattern), locale="en")
        if isinstance(value, int | float) and "?/" in pattern:
            whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
            shown = " ".join(str(each) for each in (whole, part) if each) or "0"
            return f"-{shown}" if value < 0 else shown
        if isinstance(value, int | float) and "0" in pattern:
            with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
                return format_decimal(value, re.sub(_LITERAL, _quoted, pattern), locale="en")
    return value


def _quoted(literal: re.Match[str]) -> str:
    text = "".join(literal.groups(""))
    return f"'{text}'" if any(map(str.isalnum, text)) else text


def _date_pattern(pattern: str) -> str:
    """Excel's `m` is a month or a minute by where it stands. Babel's letters tell them apart."""
    pattern = re.sub(_LITERAL, _quoted, pattern)
    minutes = {found.start() for found in _MINUTES.finditer(pattern)}
    letters = {"h": "h" if "am/pm" in pattern.lower() else "H", "m": "M"}

    def translated(found: re.Match[str]) -> str:
        code = found[0].lower()
        if code == "am/pm":
            return "a"
        if found.start() in minutes or pattern.count("'", 0, found.start()) % 2:
            return code
        return ("E" if code.startswith("ddd") else letters.get(code[0], code[0])) * len(code)

    return _DATE_CODES.sub(translated, pattern)
