"""The names in a class's roster, as people type it and schools export it. Nothing else is kept.

Importing this compiles the reader's patterns, so import it where a roster is read.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from game.phrases import phrase
from game.words.reader import LARGEST_FILE, Reading, UnreadableError
from game.words.reader.cells import split_line, split_rows
from game.words.reader.files import read_contents
from game.words.reader.headings import folded
from game.words.reader.markup import plain
from game.words.reader.model import LONGEST_LINE, Row, excerpt, most
from game.words.reader.separators import COMMA, PIPE, SEMICOLON, TAB
from game.words.reader.sheets import rows_of
from game.words.reader.text import lines_of
from game.words.text import tidy

LONGEST_NAME = 40
MOST_LINES = 5000
_LONGEST_CELL = 200
_MOST_TITLE_ROWS = 10
_SHEETS_SEARCHED = 10

# "name" is either half of a name beside a column for the other, as in `Name, Vorname`.
_HEADINGS = {
    "first": "first, first name, firstname, fname, given name, givenname, forename, prénom, "
    "vorname, voornaam, förnamn, imię, имя, όνομα, الاسم الأول",
    "last": "last, last name, lastname, lname, surname, family name, familyname, nom de famille, "
    "apellido, apellidos, nachname, familienname, cognome, sobrenome, achternaam, efternamn, "
    "nazwisko, фамилия, επώνυμο, اسم العائلة",
    "name": "name, names, nom, nombre, nombres, nome, naam, namn, الاسم",
    "whole": "full name, fullname, display name, last first, last name first name, nom prénom, "
    "first and last name, surname forename, name vorname, nom et prénom, nom complet, "
    "nombre completo, apellidos nombre, apellidos y nombre, nombre y apellidos, фио, 姓名, 氏名, "
    "이름, اسم الطالب",
    "student": "student, students, pupil, pupils, learner, élève, élèves, alumno, alumnos, "
    "alumno a, estudiante, schüler, schüler in",
    "preferred": "preferred name, preferred first name, preferred forename, nickname",
}
_PARTS = {folded(name): part for part, names in _HEADINGS.items() for name in names.split(",")}
_WHOSE = re.compile(r"^(?:(?:student|pupil|learner|child|legal)(?: ?s\b)? ?)+| (?:s|of student)$")
_NUMBERING = re.compile(r"^(?:[(#]?\d+(?:[.):]|\s[-–]|\s)|[-*•◦▪·–☐\uf000-\uf0ff])\s*")
_ASIDE = re.compile(r"[<(]?(?<![^\s<(])[^\s<(]+@\S+|\([^()]*\d[^()]*\)|\s[-–—]\s.*|\s\d{4,}$")
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|II|III|IV)(?=,|$)")
_GROUP = r"\b(?:class|classe|clase|klasse|period|grade|year|room|form|group|section|page):? ?\d"
_GROUP_LABEL = re.compile(rf"(?:[-–—] |\()?{_GROUP}\w*\)?", re.IGNORECASE)
_NOBODY = re.compile(
    r"^#(?!\d+$)|:$|^(?:teacher|total|date)\b.*[:\d]|^(?:total|points possible|student, test)$"
    rf"|\b(?:roster|register|class list|students|pupils)\b|['’]s class\b|{_GROUP}",
    re.IGNORECASE,
)


def names_in_text(text: str) -> list[str]:
    """The names in order, first name first, with any repeats. Raises UnreadableError."""
    _require_small(len(text))
    return _names(_rows_in(lines_of(text)))


def names_in_file(data: bytes, name: str, reading: Reading | None = None) -> list[str]:
    """The same from a text file, a Word document or the first sheet of a workbook with names."""
    _require_small(len(data))
    try:
        contents = read_contents(data, reading or Reading())
        sheets = [*map(rows_of, contents[:_SHEETS_SEARCHED])] if isinstance(contents, list) else []
    except UnreadableError as error:
        why = phrase(
            "“{name}” is damaged, or is not a spreadsheet, Word or text file. "
            "Copy the names and paste them here.",
            name=excerpt(name),
        )
        raise UnreadableError(why) from error
    if not isinstance(contents, list):
        return _names(_rows_in(contents))
    headed = [rows for rows in sheets if _heading(rows)]
    return _names(headed[0] if headed else max(sheets or [[]], key=len))


def _require_small(size: int) -> None:
    if size > LARGEST_FILE:
        why = phrase("The roster is larger than {size} MB.", size=LARGEST_FILE // 2**20)
        raise UnreadableError(why)


def _require_short(lines: Sequence[object]) -> None:
    if len(lines) > MOST_LINES:
        raise UnreadableError(phrase("The roster has more than {limit} lines.", limit=MOST_LINES))


def _rows_in(source: Iterator[Row]) -> list[Row]:
    lines = [
        Row(line.line, line.text[:LONGEST_LINE])
        for line in islice(source, MOST_LINES + 1)
        if not line.text.strip('\ufeff"').lower().startswith("sep=")
    ]
    _require_short(lines)
    texts = [line.text for line in lines]
    common = (each for each in (TAB, SEMICOLON, PIPE) if most(map(each.pattern.search, texts), 0.4))
    separator = next(common, COMMA)
    rows = list(split_rows(lines, separator))
    if (heading := _heading(rows)) and len(rows[heading[0]].filled()) > 1:
        width = len(rows[heading[0]].cells)
        return [_with_comma_kept(row) if len(row.cells) > width else row for row in rows]
    if _are_series([row for row in rows if not _is_nobody(row)]):
        return [
            Row(line.line, name, [name])
            for line in lines
            for name in separator.pattern.split(line.text)
        ]
    if separator is not COMMA:
        return rows
    if most(re.match("[^,]+, ", text) for text in texts):  # So `Okafor,Ada` only lacks its space.
        rows = [split_line(Row(row.line, re.sub(", ?", ", ", row.text)), COMMA) for row in rows]
    return [_with_comma_kept(row) for row in rows]


def _are_series(rows: Sequence[Row]) -> bool:
    """Whether lines hold several names each, rather than the columns of one."""
    names = [_cleaned(cell) for row in rows for cell in row.filled()]
    if not names or not all(map(_could_be_a_name, names)) or _SUFFIX.search(rows[0].text):
        return False
    if len(rows) == 1:
        return len(names) > 2 or all(" " in name for name in names)
    return most(sum(cell.startswith(" ") for cell in row.cells) > 1 for row in rows[:-1])


def _with_comma_kept(row: Row) -> Row:
    """A comma with a space after it is inside a name, as in `Okafor, Ada`."""
    cells = row.cells[:1]
    for cell in row.cells[1:]:
        is_open = "," not in _SUFFIX.sub("", cells[-1]) or _SUFFIX.fullmatch(cell)
        both_are_names = all(_could_be_a_name(_cleaned(each)) for each in (cells[-1], cell))
        if cell.startswith(" ") and is_open and both_are_names:
            cells[-1] += f",{cell}"
        else:
            cells.append(cell)
    return Row(row.line, row.text, cells)


def _names(rows: list[Row]) -> list[str]:
    _require_short(rows)
    rows = _without_groups(rows)
    if heading := _heading(rows):
        at, columns = heading
        body = [row for row in rows[at + 1 :] if row.filled() != rows[at].filled()]
    else:
        body = [row for row in rows[_title_count(rows) :] if not _is_nobody(row)]
        body = body[_is_unlike_the_rest(body) :]
        columns = _columns_by_content(body)
    names = []
    for row in body:
        name = _first_name_first(" ".join(_cleaned(row.cell(at)) for at in columns).strip())
        if _is_nobody(row) or not any(map(str.isalpha, name)):
            continue
        if len(name) > LONGEST_NAME:
            why = phrase(
                "The name on line {line} is longer than {limit} characters. Shorten it.",
                line=row.line,
                limit=LONGEST_NAME,
            )
            raise UnreadableError(why)
        names.append(name)
    if not names:
        raise UnreadableError(phrase("No names were found. Put one name on each line."))
    return names


def _without_groups(rows: list[Row]) -> list[Row]:
    """“Year 7” marks a title, unless most rows have it: then it is said of each student."""
    if len(rows) < 2 or not most((_GROUP_LABEL.search(row.text) for row in rows), 0.6):
        return rows
    return [
        Row(row.line, row.text, [_GROUP_LABEL.sub("", cell) for cell in row.cells]) for row in rows
    ]


def _parts(row: Row) -> dict[str, int]:
    """For each part of a name that this row is a heading for, its first column."""
    parts: dict[str, int] = {}
    for at, cell in enumerate(row.cells):
        text = folded(tidy(cell[:_LONGEST_CELL]))
        short = _WHOSE.sub("", folded(cell[:_LONGEST_CELL].partition("(")[0]))
        if part := _PARTS.get(text) or _PARTS.get(short):
            parts.setdefault(part, at)
    return parts


def _heading(rows: Sequence[Row]) -> tuple[int, list[int]] | None:
    """Which row is the heading, and the columns that make up a name."""
    found = [
        (at, parts) for at, row in enumerate(rows[:_MOST_TITLE_ROWS]) if (parts := _parts(row))
    ]
    if not found:
        return None
    at, parts = max(found, key=lambda each: (len(each[1]), len(rows[each[0]].filled())))
    if parts.keys() == {"last"} and rows[at].cell(parts["last"]) == "Last":
        return None  # It is a surname too.
    halves = (("first", "last"), ("preferred", "last"), ("first", "name"), ("name", "last"))
    alone = (("whole",), ("name",), ("student",), ("first",), ("preferred",), ("last",))
    best = next(each for each in (*halves, *alone) if parts.keys() >= set(each))
    return at, [parts[part] for part in best]


def _is_nobody(row: Row) -> bool:
    """A title, a total, or a row that a gradebook adds."""
    first = next(iter(row.filled()), "")
    return bool(_NOBODY.search(_NUMBERING.sub("", first[:_LONGEST_CELL]))) and len(first) > 1


def _title_count(rows: Sequence[Row]) -> int:
    """Lines in one piece, set apart above names that are all in two."""
    in_one_piece = [len(row.filled()) < 2 and "," not in row.text.strip(",") for row in rows]
    count = sum(in_one_piece)
    is_on_top = 0 < count < len(rows) - 1 and all(in_one_piece[:count])
    return count if is_on_top and rows[count].line > rows[count - 1].line + 1 else 0


def _is_unlike_the_rest(rows: Sequence[Row]) -> bool:
    """Whether the first row has words over a column of numbers or addresses, as a heading has."""
    return len(rows) > 2 and any(
        _could_be_a_name(top) and all(re.search(r"[\d@]", cell) for cell in below)
        for top, *below in _columns(rows)
        if len(rows[0].filled()) > 1
    )


def _columns(rows: Sequence[Row]) -> Iterator[tuple[str, ...]]:
    return zip_longest(*(row.cells for row in rows), fillvalue="")


def _columns_by_content(rows: Sequence[Row]) -> list[int]:
    """The first column of names, with the next if each holds half of one."""
    columns = [[*map(_cleaned, cells)] for cells in _columns(rows)]
    named = [at for at, cells in enumerate(columns) if _are_names(cells)]
    if not named:
        return [next((at for at, cells in enumerate(columns) if most(cells)), 0)]
    at = named[0]
    if at + 1 not in named or most(" " in cell for cell in columns[at]):
        return [at]
    in_capitals = [all(cell.isupper() for cell in columns[each]) for each in (at, at + 1)]
    return [at + 1, at] if in_capitals == [True, False] else [at, at + 1]


def _are_names(cells: Sequence[str]) -> bool:
    """A column of genders or of a teacher's name says the same again and again."""
    are_genders = {cell.lower() for cell in cells} <= {"m", "f", "male", "female", "boy", "girl"}
    varies = len(cells) < 4 or len(set(cells)) > len(cells) / 4
    return most(map(_could_be_a_name, cells), 0.49) and varies and not are_genders


def _could_be_a_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not re.search(r"[\d@_]", text)


def _cleaned(cell: str) -> str:
    return _ASIDE.sub("", _NUMBERING.sub("", tidy(plain(cell[:_LONGEST_CELL])))).strip(' ,;"')


def _first_name_first(name: str) -> str:
    suffix = _SUFFIX.search(name)
    last, _, first = _SUFFIX.sub("", name).partition(",")
    return " ".join(f"{first.partition(',')[0]} {last} {suffix[1] if suffix else ''}".split())
