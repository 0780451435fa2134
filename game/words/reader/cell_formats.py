"""A workbook's numbers as its author saw them: `50%` and `12:15` are stored as 0.5 and 0.51."""

import datetime
import decimal
import html
import re
from contextlib import suppress
from fractions import Fraction

from babel.numbers import format_decimal
from lxml import etree  # type: ignore[import-untyped]
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

_STYLED_NUMBER = re.compile(
    rb'<(\w*:?)c (?![^<>]*t="[^n])(?=[^<>]*\bs="(\d+)")(?=[^<>]*\b(r="\w+"))[^<>]*+>'
    rb"(?:<\1f[^<>]*+>(?:[^<>]*+</\1f>)?)?<\1v>([^<>]++)"
)
_WITHOUT_A_LOOK_OF_THEIR_OWN = ("General", "mm-dd-yy")  # The second goes by the reader's country.
# Colours, padding, and the formats for numbers below zero.
_NOT_SHOWN = re.compile(r"(?:;|_\)).*|\[(?![$hms])[^\]]*\]|\[\$-[^\]]*\]|[_*].")
_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]'
# An `m` is a month or a minute by where it stands.
_DATE_CODE = re.compile(rf"(?i){_LITERAL}|(?P<minute>(?<=h\W)mm?|mm?(?=\Ws))|am/pm|y+|m+|d+|h+|s+")
_STRFTIME = {"yy": "%y", "yyyy": "%Y", "mm": "%m", "mmm": "%b", "mmmm": "%B", "ss": "%S"}
_STRFTIME |= {"dd": "%d", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}


def with_numbers_as_text(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The parts of an .xlsx file, with each number turned into text if its format is understood."""
    styles = etree.fromstring(parts.get("xl/styles.xml", b"<none/>"))
    own = {int(x.get("numFmtId")): x.get("formatCode") for x in styles.iterfind("{*}numFmts/*")}
    used = (int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/*"))
    formats = [own.get(id) or BUILTIN_FORMATS.get(id, "General") for id in used]
    epoch = MAC_EPOCH if re.search(b'date1904="[1t]', parts["xl/workbook.xml"]) else WINDOWS_EPOCH

    def as_text(cell: re.Match[bytes]) -> bytes:
        prefix, style, place, number = cell.groups()
        with suppress(ValueError, LookupError, ArithmeticError):
            if shown := _as_shown(float(number), formats[int(style)], epoch):
                text = html.escape(shown).encode()
                return b'<%sc %s t="str"><%sv>%s' % (prefix, place, prefix, text)
        return cell[0]

    return {name: _STYLED_NUMBER.sub(as_text, xml) for name, xml in parts.items()}


def _as_shown(value: float, code: str, epoch: datetime.datetime) -> str | None:
    if code in _WITHOUT_A_LOOK_OF_THEIR_OWN:
        return None
    pattern = _NOT_SHOWN.sub("", code[:100])
    if is_timedelta_format(pattern):
        minutes, seconds = divmod(round(datetime.timedelta(days=value).total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in pattern)
    if is_date_format(pattern):
        return _DATE_CODE.sub(lambda found: _part_of(from_excel(value, epoch), found), pattern)
    if "?/" in pattern:
        whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
        return "-" * (value < 0) + " ".join(str(each) for each in (whole, part) if each)
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        pattern = re.sub(_LITERAL, _quoted, pattern)
        return format_decimal(value, pattern, locale="en") if "0" in pattern else None


def _quoted(literal: re.Match[str]) -> str:
    text = "".join(literal.groups(""))
    return f"'{text}'" if any(map(str.isalnum, text)) else text


def _part_of(moment: datetime.date | datetime.time, found: re.Match[str]) -> str:
    if any(found.groups()[:3]):
        return "".join(found.groups(""))
    code, hour = found[0].lower(), "%I" if "am/pm" in found.string.lower() else "%H"
    padded = code * 2 if len(code) == 1 else code
    shown = moment.strftime("%M" if found["minute"] else {**_STRFTIME, "hh": hour}[padded])
    return shown if code == padded else shown.removeprefix("0")
