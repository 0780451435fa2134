"""Finding a table's heading, and saying what was made of its columns."""

from collections.abc import Sequence

from game.phrases import phrase
from game.words.reader.columns import choose_columns, describe_columns, noun_of
from game.words.reader.headings import Role, is_heading_row, is_title, role_named
from game.words.reader.markup import CLOZE, plain
from game.words.reader.model import SAMPLE, Reading, Row, Table, excerpt, is_term, most
from game.words.reader.traits import contrast, is_english

MAY_BE_A_HEADING = phrase("The first row is unlike the others. It may be a heading.")
_MOST_TITLE_ROWS = 10
_ROWS_PREVIEWED = 3
_READ_BESIDE = (Role.ARTICLE, Role.GRAMMAR, Role.ALSO, Role.SECTION, Role.SENTENCE)
# As a list's own pair, each of these would be a word and its opposite.
_ALSO_OPPOSITES = ("front", "back", "question", "answer")


class Layout:
    """Which row of a table is its heading, and which columns are read as what."""

    def __init__(self, table: Table, reading: Reading) -> None:
        rows = table.rows
        self.heading = heading = None if table.field_names else _heading(rows, reading)
        body = rows[rows.index(heading) + 1 if heading else _opening(rows) :][:SAMPLE]
        names = heading.cells if heading else table.field_names
        usual = [row for row in body if not is_title(row.text)]
        usual = [row for row in usual if not CLOZE.search(row.cell(0))] or usual
        self.columns = columns = describe_columns(names, usual or body)
        self.word, self.clue = choose_columns(columns, reading.asked)
        self.beside: dict[Role, int] = {  # The other columns that are read.
            each.role: each.at
            for each in reversed(columns)
            if each.role in _READ_BESIDE and each.at != self.word
            if each.at != self.clue or each.role is Role.SENTENCE
        }
        named = (each.at + 1 for each in columns if each.name and len(names) > 1)
        full = sum(all(each.cells) for each in columns) if reading.asked.clue_column else 0
        self.width = max(table.width, self.beside.get(Role.SENTENCE, -1) + 1, full, *named)
        article = self.beside.get(Role.ARTICLE)
        self.noun = -1 if article is None else noun_of(columns[article], columns)
        _describe(self, reading)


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
    if clue is not None and columns[clue].role is Role.OTHER:
        reading.doubt(phrase("The clues do not look like meanings."), "clue_column")


def _opening(rows: Sequence[Row]) -> int:
    """Where the table starts: at the first row that could not be a title."""
    has_columns = most((len(row.filled()) > 1 for row in rows[:SAMPLE]), 0.3)
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        first, *others = row.filled()
        if not is_title(first) and (others or row.marker or first[0].islower() or not has_columns):
            return at
    return 0


def _heading(rows: Sequence[Row], reading: Reading) -> Row | None:
    """The row that names columns as we know them, or else the first if two signs point to it."""
    first, *below = rows[_opening(rows) :][:SAMPLE]
    named = next((row for row in rows[:_MOST_TITLE_ROWS] if _is_named(row, rows)), None)
    strong, weak = (0, False) if named else _signs_of_a_heading(first, below)
    is_sure = strong > 1 and most(map(role_named, first.filled()))
    if (strong or weak) and not is_sure:
        reading.doubt(MAY_BE_A_HEADING, "heading")
    return (named or first) if reading.choose("heading", bool(named) or strong > 1) else None


def _is_named(row: Row, rows: Sequence[Row]) -> bool:
    above = rows[: rows.index(row)]
    roles = {role_named(name) for name in row.filled() if name.lower() not in _ALSO_OPPOSITES}
    if len(row.filled()) == 1 and roles == {Role.WORD} and not row.marker and row is not rows[-1]:
        # `Word` above a single column.
        return all(is_title(each.text) for each in above) and not is_title(row.text)
    is_first = all(len(each.filled()) == 1 for each in above)
    is_unmistakable = Role.WORD in roles and (Role.CLUE in roles or len(roles - {None}) > 2)
    return row.ruled or (is_heading_row(row) and (is_first or is_unmistakable))


def _signs_of_a_heading(row: Row, below: Sequence[Row]) -> tuple[int, bool]:
    """In how many ways a row of short names is like a heading, and whether it is odd besides."""
    names, body = row.filled(), [each for each in below if not is_title(each.text)]
    are_names = all(is_term(name) and name[0].isalpha() for name in names)
    if row.marker or len(names) < 2 or len(body) < 2 or not are_names:
        return 0, False
    columns = [
        (name, cells)
        for at in range(len(row.cells))
        if (name := row.cell(at)) and (cells := [x.cell(at) for x in body if x.cell(at)])
    ]
    roles = [*map(role_named, names)]
    one, other, *_ = (set(name.lower().split()) for name in names)
    signs = int(bool(one & other and one - other and other - one))  # `Engelska ord`, `Svenska ord`
    has_capitals = all(name[0].isupper() or "_" in name for name in names)
    if has_capitals or Role.WORD in roles or Role.CLUE in roles:
        unlike = max((contrast([name], cells) for name, cells in columns), default=0)
        signs += unlike + any(roles) + (has_capitals and most(roles))
    is_foreign = not any(map(is_english, names))
    over_english = is_foreign and any(most(map(is_english, cells), 0.9) for _, cells in columns)
    return signs, over_english or is_title(below[0].text)
