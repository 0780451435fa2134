"""Finding where in a table the list starts, and which columns hold its words and clues."""

from collections.abc import Sequence

from msgspec import Struct

from game.words.reader.headings import Heading, heading_of, is_heading_row, is_title
from game.words.reader.markers import is_marker
from game.words.reader.table import SAMPLE, Row, most

_MOST_TITLE_ROWS = 10
# As a list's own pair, each of these would be a word and its opposite.
_ALSO_OPPOSITES = frozenset(("front", "back", "question", "answer"))
_PARTS_OF_SPEECH = frozenset(
    ("n", "v", "m", "f", "nm", "nf", "adj", "adv", "prep", "noun", "verb", "adjective", "adverb")
)


class Layout(Struct):
    titles: list[Row]
    heading: Row | None
    body: list[Row]
    word: int
    clue: int | None
    width: int  # How many columns the table is known to have.


def find_layout(rows: list[Row], width: int) -> Layout:
    at = _heading_index(rows)
    if at is None:
        at = _title_count(rows)
        titles, heading, body = rows[:at], None, rows[at:]
    else:
        titles, heading, body = rows[:at], rows[at], rows[at + 1 :]
    word, clue = _guess_columns(body[:SAMPLE])
    if heading and len(heading.filled()) > 1:
        word, clue = _named_columns(heading, word, clue)
        width = max(width, *(at + 1 for at, cell in enumerate(heading.cells) if cell.strip()))
    return Layout(titles, heading, body, word, clue, width)


def _heading_index(rows: Sequence[Row]) -> int | None:
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        above = [earlier.filled() for earlier in rows[:index]]
        if is_heading_row(row):
            if all(len(cells) == 1 for cells in above) or _is_unmistakable(row):
                return index
        elif all(len(cells) == 1 and is_title(cells[0]) for cells in above) and _is_lone_heading(
            row, rows[index + 1 : SAMPLE]
        ):
            return index
    return None


def _is_unmistakable(heading: Row) -> bool:
    names = {cell.lower() for cell in heading.filled()} - _ALSO_OPPOSITES
    return {Heading.WORD, Heading.CLUE} <= set(map(heading_of, names))


def _is_lone_heading(row: Row, below: Sequence[Row]) -> bool:
    """`Word` above a single column, or capitalised beside some short heading that we don't know."""
    first, *others = row.filled()
    if not below or row.listed or heading_of(first) is not Heading.WORD:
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
    if row.listed:
        return False
    if is_title(first):
        return not others or (index == 0 and not any(is_title(r.filled()[0]) for r in below))
    if others:
        return False
    if first.endswith((" Words", " Terms")) or most((other.listed for other in below), 0.7):
        return True
    gaps = [
        after.line - before.line > 1 for before, after in zip(rows[index:], below, strict=False)
    ]
    set_apart = len(below) > 1 and gaps[0] and not most(gaps[1:], 0.3)
    lower_below = most(other.filled()[0][0].islower() for other in below)
    clues_below = len(below) > 1 and all(len(other.filled()) > 1 for other in below)
    return first[0].isupper() and sum((set_apart, lower_below, clues_below)) > 1


def _guess_columns(rows: Sequence[Row]) -> tuple[int, int | None]:
    """The first column of text holds the words, and the next one the clues."""
    columns = {
        column: cells
        for column in range(max((len(row.cells) for row in rows), default=0))
        if (cells := [cell for row in rows if (cell := row.cell(column))])
    }
    texts = {at: sum(not is_marker(cell) for cell in cells) for at, cells in columns.items()}
    fullest = max(texts.values(), default=0)
    word = next((at for at, count in texts.items() if count > fullest / 3), 0)
    later = [at for at in columns if at > word]
    clues = [at for at in later if not most(map(_is_part_of_speech, columns[at]))] or later
    return word, clues[0] if clues else None


def _is_part_of_speech(cell: str) -> bool:
    return cell.strip("().").lower() in _PARTS_OF_SPEECH


def _named_columns(heading: Row, word: int, clue: int | None) -> tuple[int, int | None]:
    """The columns that the headings name, falling back on the guessed ones."""
    kinds = [heading_of(cell.strip()) for cell in heading.cells]

    def columns(*wanted: Heading) -> list[int]:
        return [at for kind in wanted for at, found in enumerate(kinds) if found is kind]

    named_word = [*columns(Heading.WORD, Heading.LANGUAGE), word][0]
    unnamed = [at for at, kind in enumerate(kinds) if not kind and heading.cell(at)]
    spare = [at for at in (*unnamed, clue) if at is not None and at > named_word]
    clues = [at for at in (*columns(Heading.CLUE, Heading.LANGUAGE), *spare) if at != named_word]
    return named_word, clues[0] if clues else None
