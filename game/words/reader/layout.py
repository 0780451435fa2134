"""Finding a table's heading, and saying what was made of its columns."""

from collections.abc import Sequence

from msgspec import Struct

from game.phrases import phrase
from game.words.reader.columns import (
    Column,
    choose_columns,
    describe_columns,
    noun_of,
    role_by_content,
    script_in,
)
from game.words.reader.headings import Role, is_heading_row, is_title, role_named
from game.words.reader.markup import CLOZE, plain
from game.words.reader.model import SAMPLE, Reading, Row, Table, excerpt, is_term, most

_MOST_TITLE_ROWS = 10
_ROWS_PREVIEWED = 3
_READ_BESIDE = (Role.ARTICLE, Role.GRAMMAR, Role.ALSO, Role.SECTION, Role.SENTENCE)
# As a list's own pair, each of these would be a word and its opposite.
_ALSO_OPPOSITES = frozenset(("front", "back", "question", "answer"))


class Layout(Struct):
    heading: Row | None
    columns: list[Column]
    word: int
    clue: int | None
    beside: dict[Role, int]  # The other columns that are read.
    noun: int  # The column that the articles belong to, or -1.
    width: int  # As the table's.


def find_layout(table: Table, reading: Reading) -> Layout:
    rows = table.rows
    heading = None if table.field_names else _heading(rows, reading)
    body = rows[rows.index(heading) + 1 if heading else _opening(rows) :][:SAMPLE]
    names = heading.cells if heading else table.field_names
    usual = [row for row in body if not is_title(row.text)]
    usual = [row for row in usual if not CLOZE.search(row.cell(0))] or usual
    columns = describe_columns(names, usual or body)
    word, clue = choose_columns(columns, reading.asked)
    beside = {
        each.role: each.at
        for each in reversed(columns)
        if each.role in _READ_BESIDE and each.at != word
        if each.at != clue or each.role is Role.SENTENCE
    }
    named = (each.at + 1 for each in columns if each.name and len(names) > 1)
    width = max(table.width, beside.get(Role.SENTENCE, -1) + 1, *named)
    if reading.asked.clue_column:
        width = max(width, sum(all(each.cells) for each in columns))
    noun = noun_of(columns[beside[Role.ARTICLE]], columns) if Role.ARTICLE in beside else -1
    layout = Layout(heading, columns, word, clue, beside, noun, width)
    _describe(layout, reading)
    return layout


def _describe(layout: Layout, reading: Reading) -> None:
    """Show the top of the table, and say which of its columns were read."""
    columns, clue, asked = layout.columns, layout.clue, reading.asked
    reading.chosen.word_column = layout.word + 1
    reading.chosen.clue_column = 0 if clue is None else clue + 1
    used = {layout.word, clue, *layout.beside.values()}
    # Past a table's width, cells may be only the pieces of a clue that has commas in it.
    unread = [each for each in columns[: layout.width] if each.filled and each.at not in used]
    last = max(each.at for each in columns if each in unread or each.at in used or all(each.cells))
    reading.table.headings = [excerpt(each.name) for each in columns[: last + 1]]
    first_rows = zip(*(each.cells[:_ROWS_PREVIEWED] for each in columns[: last + 1]), strict=True)
    reading.table.rows = [[excerpt(plain(cell)) for cell in row] for row in first_rows]
    if unread:
        has_rival = any(each.role in (Role.SUBJECT, Role.LANGUAGE) for each in unread)
        is_named = clue is not None and columns[clue].role is Role.CLUE
        unsure = has_rival and not (is_named or asked.word_column or asked.clue_column)
        said = phrase("Only the columns with the words and their clues were read.")
        reading.remark(said, "word_column", unsure=unsure)


def _opening(rows: Sequence[Row]) -> int:
    """Where the table starts: at the first row that could not be a title."""
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        first, *others = row.filled()
        if not is_title(first) and (others or row.marker or first[0].islower()):
            return at
    return 0


def _heading(rows: Sequence[Row], reading: Reading) -> Row | None:
    """The row that names columns as we know them, or else the first if two signs point to it."""
    first, *below = rows[_opening(rows) :][:SAMPLE]
    named = next(
        (row for at, row in enumerate(rows[:_MOST_TITLE_ROWS]) if _is_named(rows, at)), None
    )
    is_known = bool(named) or any(map(role_named, first.filled()))
    signs = 0 if named else _signs_of_a_heading(first, below)
    if reading.choose("heading", bool(named) or signs + is_known > 1):
        row = named or first
        said = phrase(
            "Line {line} (“{text}”) was taken for a heading, not a word.",
            line=row.line,
            text=excerpt(", ".join(row.filled())),
        )
        reading.remark(said, "heading", unsure=not (is_known or reading.asked.heading))
        return row
    if signs:
        reading.doubt(phrase("The first row is unlike the others. It may be a heading."), "heading")
    return None


def _is_named(rows: Sequence[Row], at: int) -> bool:
    row, above = rows[at], rows[:at]
    roles = {role_named(name) for name in row.filled() if name.lower() not in _ALSO_OPPOSITES}
    if len(row.filled()) == 1 and roles == {Role.WORD} and not row.marker and at + 1 < len(rows):
        return all(is_title(each.text) for each in above)  # `Word` above a single column.
    # `Class: 7B` above a table of tabs was parted at its colon, but is no row of the table.
    has_first_tab = "\t" in row.text and not any("\t" in each.text for each in above)
    is_first = has_first_tab or all(len(each.filled()) == 1 for each in above)
    is_unmistakable = Role.WORD in roles and (Role.CLUE in roles or len(roles - {None}) > 2)
    return row.ruled or (is_heading_row(row) and (is_first or is_unmistakable))


def _signs_of_a_heading(row: Row, below: Sequence[Row]) -> int:
    """In how many ways a row of short names differs from the rows under it."""
    names = row.filled()
    are_names = all(is_term(name) and name[0].isalpha() for name in names)
    if row.marker or len(names) < 2 or len(below) < 2 or not are_names:
        return 0
    columns = [
        (name[:SAMPLE], cells)
        for at in range(len(row.cells))
        if (name := row.cell(at))
        if (cells := [each.cell(at)[:SAMPLE] for each in below if each.cell(at)])
    ]
    has_capitals = all(name[0].isupper() or "_" in name for name in names)
    one, other, *_ = (set(name.lower().split()) for name in names)
    signs = (
        has_capitals and sum(role_named(name) is not None for name in names) > len(names) / 2,
        has_capitals
        and any(most((not x[0].isupper() for x in cells), 0.6) for _, cells in columns),
        bool(one & other and one - other and other - one),  # `Engelska ord`, `Svenska ord`
        any(_is_of_another_kind(name, cells) for name, cells in columns),
    )
    return sum(signs)


def _is_of_another_kind(name: str, cells: Sequence[str]) -> bool:
    is_foreign = name.isascii() and all(script_in(cell) not in ("LATIN", "") for cell in cells)
    return is_foreign or bool(role_by_content(cells) and not role_by_content([name]))
