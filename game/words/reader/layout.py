"""Parting a table into its titles, its heading and its body."""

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
from game.words.reader.examples import CLOZE
from game.words.reader.headings import Role, is_heading_row, is_title, role_named
from game.words.reader.markup import plain
from game.words.reader.model import SAMPLE, Choices, Reading, Row, Table, excerpt, most

_MOST_TITLE_ROWS = 10
_ROWS_PREVIEWED = 3
# As a list's own pair, each of these would be a word and its opposite.
_ALSO_OPPOSITES = frozenset(("front", "back", "question", "answer"))


class Layout(Struct, kw_only=True):
    titles: list[Row]
    heading: Row | None
    body: list[Row]
    columns: list[Column]
    word: int
    clue: int | None
    sentence: int | None
    article: int | None = None
    noun: int = -1  # The column that the articles belong to.
    clues_run_on: bool
    may_hold_clue: bool  # A word's own cell may, as in `abate (v.) to lessen`.
    width: int  # How many columns the table is known to have.

    def first(self, role: Role) -> int | None:
        """The column of this role, if it is not in use as the words or the clues."""
        spare = (each for each in self.columns if each.at not in (self.word, self.clue))
        return next((each.at for each in spare if each.role is role), None)


def find_layout(table: Table, asked: Choices) -> Layout:
    rows = table.rows
    at = None if table.field_names or asked.heading is False else _heading_index(rows)
    titles = rows[: _title_count(rows) if at is None else at]
    has_heading = at is not None or (asked.heading and not table.field_names)
    heading = rows[len(titles)] if has_heading else None
    body = rows[len(titles) + bool(heading) :]
    names = heading.cells if heading else table.field_names
    usual = [row for row in body[:SAMPLE] if not is_title(row.text)]
    usual = [row for row in usual if not CLOZE.search(row.cell(0))] or usual
    columns = describe_columns(names, usual or body)
    word, clue = choose_columns(columns, asked)
    width = max([table.width, *(each.at + 1 for each in columns if each.name and len(names) > 1)])
    examples = (each.at for each in columns if each.role is Role.SENTENCE and each.at != word)
    if (sentence := next(examples, None)) is not None:
        width = max(width, sentence + 1)
    if asked.clue_column:
        width = max(width, sum(all(each.cells) for each in columns))
    layout = Layout(
        titles=titles,
        heading=heading,
        body=body,
        columns=columns,
        word=word,
        clue=clue,
        sentence=sentence,
        clues_run_on=table.clues_run_on,
        may_hold_clue=asked.separator != "none",
        width=width,
    )
    if (article := layout.first(Role.ARTICLE)) is not None:
        layout.article, layout.noun = article, noun_of(columns[article], columns)
    return layout


def describe(layout: Layout, table: Table, asked: Choices, reading: Reading) -> None:
    """Show the top of the table, and say what was made of its columns."""
    chosen = reading.chosen
    chosen.word_column = layout.word + 1
    chosen.clue_column = 0 if layout.clue is None else layout.clue + 1
    chosen.heading = None if table.field_names else bool(layout.heading)
    used = {layout.word, layout.clue, layout.article, layout.sentence}
    used |= {layout.first(role) for role in (Role.GRAMMAR, Role.ALSO, Role.SECTION)}
    # Past a table's width, cells may be only the pieces of a clue that has commas in it.
    real = [each for each in layout.columns if each.at < layout.width or not table.clues_run_on]
    unread = [each for each in real if each.filled() and each.at not in used]
    shown = [
        each.at for each in layout.columns if each in unread or each.at in used or all(each.cells)
    ]
    columns = layout.columns[: max(shown) + 1]
    reading.table.headings = [excerpt(each.name) for each in columns]
    first_rows = zip(*(each.cells[:_ROWS_PREVIEWED] for each in columns), strict=True)
    reading.table.rows = [[excerpt(plain(cell)) for cell in row] for row in first_rows]
    if row := layout.heading:
        said = phrase(
            "Line {line} (“{text}”) was taken for a heading, not a word.",
            line=row.line,
            text=excerpt(", ".join(row.filled())),
        )
        is_known = row.ruled or any(map(role_named, row.filled()))
        reading.remark(said, "heading", unsure=not (is_known or asked.heading))
    elif asked.heading is None and not table.field_names and _stands_out(layout.body):
        said = phrase("The first row is unlike the others. It may be a heading.")
        reading.remark(said, "heading", unsure=True)
    if unread:
        has_rival = any(each.role in (Role.SUBJECT, Role.LANGUAGE) for each in unread)
        is_named = layout.clue is not None and layout.columns[layout.clue].role is Role.CLUE
        unsure = has_rival and not (is_named or asked.word_column or asked.clue_column)
        said = phrase("Only the columns with the words and their clues were read.")
        reading.remark(said, "word_column", unsure=unsure)


def _stands_out(rows: Sequence[Row]) -> bool:
    """Whether the first row has a word twice, or capitals over a column that has none."""
    first, below = rows[0], rows[1:SAMPLE]
    names = first.filled()
    if (
        len(names) < 2
        or len(below) < 2
        or first.marker
        or max(len(name.split()) for name in names) > 3
    ):
        return False
    return _share_a_word(names) or (
        all(name[0].isupper() for name in names)
        and any(
            most((row.cell(at)[:1].islower() for row in below), 0.7)
            for at in range(len(first.cells))
        )
    )


def _share_a_word(names: Sequence[str]) -> bool:
    """As `Engelska ord` and `Svenska ord` do."""
    one, other, *_ = (set(name.lower().split()) for name in names)
    return one != other and len(one) > 1 and len(other) > 1 and bool(one & other)


def _heading_index(rows: Sequence[Row]) -> int | None:
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        above, below = [earlier.filled() for earlier in rows[:index]], rows[index + 1 : SAMPLE]
        is_first = all(len(cells) == 1 for cells in above)
        # `Class: 7B` above a table of tabs was parted at its colon, but is no row of the table.
        has_first_tab = "\t" in row.text and not any("\t" in each.text for each in rows[:index])
        opens_table = is_first or has_first_tab
        if row.ruled or (is_heading_row(row) and (opens_table or _is_unmistakable(row))):
            return index
        if is_first and _is_unlike(row, below):
            return index
        if is_first and all(is_title(cells[0]) for cells in above) and _is_lone_heading(row, below):
            return index
    return None


def _is_unlike(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row that we could not be sure of by its words differs from the rows under it."""
    names = row.filled()
    if len(names) < 2 or len(below) < 2 or row.marker or is_title(row.text):
        return False
    if not all(len(name.split()) < 4 and name[0].isalpha() for name in names):
        return False
    known = sum(role_named(name) is not None for name in names)
    if all(name[0].isupper() or "_" in name for name in names):
        are_lower = (cell[0].islower() for other in below for cell in other.filled())
        if known > max(1, len(names) / 2) or (
            (known or _share_a_word(names)) and most(are_lower, 0.7)
        ):
            return True
    for at in range(len(row.cells)):
        cells = [cell[:SAMPLE] for other in below if (cell := other.cell(at))]
        if (name := row.cell(at)) and len(cells) == len(below):
            is_foreign = name.isascii() and all(
                script_in(cell) not in ("LATIN", "") for cell in cells
            )
            is_closed = role_by_content(cells) and not role_by_content([name])
            if (is_foreign and (known or name.istitle())) or (is_closed and known):
                return True
    return False


def _is_unmistakable(heading: Row) -> bool:
    names = {cell.lower() for cell in heading.filled()} - _ALSO_OPPOSITES
    roles = set(map(role_named, names))
    return Role.WORD in roles and (Role.CLUE in roles or len(roles - {None}) > 2)


def _is_lone_heading(row: Row, below: Sequence[Row]) -> bool:
    """`Word` above a single column, or capitalised beside some short heading that we don't know."""
    first, *others = row.filled()
    if not below or row.marker or role_named(first) is not Role.WORD:
        return False
    if not others:
        return first.lower() not in _ALSO_OPPOSITES
    capitalised = all(cell[0].isupper() and len(cell.split()) < 3 for cell in row.filled())
    return capitalised and most(other.filled()[0][0].islower() for other in below)


def _title_count(rows: Sequence[Row]) -> int:
    count = 0
    while count < min(_MOST_TITLE_ROWS, len(rows) - 1) and _is_top_title(rows, count):
        count += 1
    return count


def _is_top_title(rows: Sequence[Row], index: int) -> bool:
    """Whether a row at the top stands apart from the list below it."""
    row, below = rows[index], rows[index + 1 : index + SAMPLE]
    first, *others = row.filled()
    if row.marker:
        return False
    if is_title(first):
        return not others or (index == 0 and not any(is_title(r.filled()[0]) for r in below))
    if others:
        return False
    if first.endswith((" Words", " Terms")) or most((other.marker for other in below), 0.7):
        return True
    gaps = [
        after.line - before.line > 1 for before, after in zip(rows[index:], below, strict=False)
    ]
    set_apart = len(below) > 1 and gaps[0] and not most(gaps[1:], 0.3)
    initials = (other.filled()[0][0] for other in below)
    lower_below = most(initial.isalpha() and not initial.isupper() for initial in initials)
    clues_below = len(below) > 1 and all(len(other.filled()) > 1 for other in below)
    return first[0].isupper() and sum((set_apart, lower_below, clues_below)) > 1
