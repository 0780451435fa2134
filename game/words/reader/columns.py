"""Finding where in a table the list starts, and which columns hold its words and clues."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from game.phrases import phrase
from game.words.letters import script_of
from game.words.reader.grammar import FORMS, LABEL, is_article
from game.words.reader.headings import (
    Heading,
    heading_of,
    is_heading_row,
    is_marker,
    is_title,
    language_named,
)
from game.words.reader.model import SAMPLE, Choices, Row, Table, UnreadableError, most

_MOST_TITLE_ROWS = 10
_LOOKED_AT = 80  # characters of a cell
# As a list's own pair, each of these would be a word and its opposite.
_ALSO_OPPOSITES = frozenset(("front", "back", "question", "answer"))
_PHONETIC = re.compile(r"/.+/|\[.+\]|.*[ˈˌːəɪʊʃʒŋæɔɑ].*")
_PINYIN = re.compile(r".*[āǎēěīǐōǒūǔǖǘǚǜ].*|(?:[a-zü]+[1-5] ?)+", re.IGNORECASE)
_ROMAJI = re.compile(r"(?:(?:([kstp])\1?[hsy]?|c?ch|[nhmrgbd]y?|[ywzjf])?[aiueoāīūēō]|n|[ '-])++")
_MAIN = (Heading.WORD, Heading.CLUE, Heading.LANGUAGE, Heading.SUBJECT)


class Column(Struct):
    at: int
    name: str
    cells: list[str]  # From the first rows, one for each.
    kind: Heading = Heading.SUBJECT

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Layout(Struct, kw_only=True):
    titles: list[Row]
    heading: Row | None
    body: list[Row]
    columns: list[Column]
    word: int
    clue: int | None
    article: int | None = None
    noun: int = -1  # The column that the articles belong to.
    clues_run_on: bool
    may_hold_clue: bool  # A word's own cell may, as in `abate (v.) to lessen`.
    width: int  # How many columns the table is known to have.

    def first(self, kind: Heading) -> int | None:
        """The column of this kind, if it is not in use as the words or the clues."""
        spare = (each for each in self.columns if each.at not in (self.word, self.clue))
        return next((each.at for each in spare if each.kind is kind), None)


def find_layout(table: Table, asked: Choices) -> Layout:
    rows = table.rows
    at = None if table.field_names or asked.heading is False else _heading_index(rows)
    titles = rows[: _title_count(rows) if at is None else at]
    has_heading = at is not None or (asked.heading and not table.field_names)
    heading = rows[len(titles)] if has_heading else None
    body = rows[len(titles) + bool(heading) :]
    names = heading.cells if heading else table.field_names
    columns = _columns(names, [row for row in body[:SAMPLE] if not is_title(row.text)] or body)
    word, clue = _choose(columns, asked)
    width = max([table.width, *(each.at + 1 for each in columns if each.name and len(names) > 1)])
    if asked.clue_column:
        width = max(width, sum(all(each.cells) for each in columns))
    layout = Layout(
        titles=titles,
        heading=heading,
        body=body,
        columns=columns,
        word=word,
        clue=clue,
        clues_run_on=table.clues_run_on,
        may_hold_clue=asked.separator != "none",
        width=width,
    )
    if (article := layout.first(Heading.ARTICLE)) is not None:
        layout.article, layout.noun = article, _noun_of(columns[article], columns)
    return layout


def _heading_index(rows: Sequence[Row]) -> int | None:
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        above, below = [earlier.filled() for earlier in rows[:index]], rows[index + 1 : SAMPLE]
        is_first = all(len(cells) == 1 for cells in above)
        if row.ruled or (is_heading_row(row) and (is_first or _is_unmistakable(row))):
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
    known = sum(heading_of(name) is not None for name in names)
    if all(name[0].isupper() for name in names):
        are_lower = (cell[0].islower() for other in below for cell in other.filled())
        if known > max(1, len(names) / 2) or (known and most(are_lower, 0.7)):
            return True
    for at in range(len(row.cells)):
        cells = [cell[:_LOOKED_AT] for other in below if (cell := other.cell(at))]
        if (name := row.cell(at)) and len(cells) == len(below):
            is_foreign = name.isascii() and all(
                _script(cell) not in ("LATIN", "") for cell in cells
            )
            is_closed = _kind_by_content(cells) and not _kind_by_content([name])
            if (is_foreign and (known or name.istitle())) or (is_closed and known):
                return True
    return False


def _is_unmistakable(heading: Row) -> bool:
    names = {cell.lower() for cell in heading.filled()} - _ALSO_OPPOSITES
    return {Heading.WORD, Heading.CLUE} <= set(map(heading_of, names))


def _is_lone_heading(row: Row, below: Sequence[Row]) -> bool:
    """`Word` above a single column, or capitalised beside some short heading that we don't know."""
    first, *others = row.filled()
    if not below or row.marker or heading_of(first) is not Heading.WORD:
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


def _columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    columns = []
    for at in range(max([1, *(len(row.cells) for row in rows[:SAMPLE])])):
        name = names[at].strip() if at < len(names) else ""
        column = Column(at, name, [row.cell(at)[:_LOOKED_AT] for row in rows[:SAMPLE]])
        named, seen = heading_of(name), _kind_by_content(column.filled())
        if not column.filled() and named not in _MAIN:
            seen = Heading.OTHER
        is_named = named in _MAIN or (named and seen is not Heading.ARTICLE)
        column.kind = (named if is_named else seen) or Heading.SUBJECT
        columns.append(column)
    main = [each for each in columns if each.kind in _MAIN]
    for column in columns if not main else []:  # A list of articles, or of endings.
        column.kind = Heading.SUBJECT if column.kind is Heading.ARTICLE else column.kind
    if len(main) > 2:
        _mark_readings(main)
    return columns


def _mark_readings(main: list[Column]) -> None:
    """A list needs two columns, so two are always left."""
    words = next((each for each in main if _script("".join(each.cells)) != "LATIN"), main[0])
    readings = [
        each
        for each in main
        if each is not words and each.kind in (Heading.SUBJECT, Heading.LANGUAGE)
        if language_named(each.name) != "en" and _is_reading(each, words)
    ]
    for column in readings[: len(main) - 2]:
        column.kind = Heading.READING


def _kind_by_content(cells: Sequence[str]) -> Heading | None:
    if most(map(is_article, cells), 0.7):
        return Heading.ARTICLE
    if most(map(FORMS.fullmatch, cells), 0.7) and not most(cell.startswith("n") for cell in cells):
        return Heading.GRAMMAR
    if most(is_marker(cell) or LABEL.fullmatch(cell) for cell in cells):
        return Heading.OTHER
    return None


def _is_reading(column: Column, words: Column) -> bool:
    """Whether a column only says how the words sound, or writes them in another way."""
    cells, script = column.filled(), _script("".join(words.cells))
    if most(map(_PHONETIC.fullmatch, cells), 0.7):
        return True
    if script == "LATIN":
        return False
    if script in ("CJK", "HIRAGANA", "KATAKANA") and (
        most(_script(cell) in ("CJK", "HIRAGANA", "KATAKANA", "BOPOMOFO") for cell in cells)
        or most(map(_PINYIN.fullmatch, cells))
        or most((_ROMAJI.fullmatch(cell.lower()) for cell in cells), 0.9)
    ):
        return True
    from anyascii import anyascii

    return most(
        SequenceMatcher(None, anyascii(word).lower(), anyascii(cell).lower()).ratio() > 0.6
        for word, cell in zip(words.cells[:20], column.cells, strict=False)
    )


def _script(text: str) -> str:
    return next((script_of(char) for char in text if char.isalpha()), "")


def _choose(columns: list[Column], asked: Choices) -> tuple[int, int | None]:
    """The columns of the words and of the clues, counted from 0."""
    for choice in ("word_column", "clue_column"):
        if (number := getattr(asked, choice) or 0) > len(columns):
            raise UnreadableError(phrase("There is no column {number}.", number=number), choice)
    if asked.word_column and asked.word_column == asked.clue_column:
        why = phrase("The words and the clues need a column each.")
        raise UnreadableError(why, "clue_column")
    free = [each for each in columns if each.at + 1 != asked.clue_column] or columns
    word = asked.word_column - 1 if asked.word_column else _guess_word(free).at
    if asked.clue_column is not None:
        return word, asked.clue_column - 1 if asked.clue_column else None
    return word, _guess_clue([each for each in columns if each.at != word], word)


def _guess_word(columns: list[Column]) -> Column:
    """The one so named, or else the first that is full of text and does not only group it."""
    kinds = [each.kind for each in columns]
    main = sum(kind in _MAIN for kind in kinds)
    is_pair = kinds.count(Heading.LANGUAGE) + kinds.count(Heading.CLUE) > 1
    fullest = max(len(each.filled()) for each in columns)

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        is_text = column.kind in _MAIN or (column.kind is Heading.READING and main < 2)
        return (
            column.kind is not Heading.WORD,
            not (is_pair and column.kind is Heading.LANGUAGE),
            len(column.filled()) <= fullest / 3,
            not is_text or column.kind is Heading.CLUE,
            all(map(is_marker, column.filled())),
            main > 2 and _repeats(column),
        )

    return min(columns, key=unlikeliness)


def _guess_clue(columns: list[Column], word: int) -> int | None:
    """A meaning beats a reading, and either beats an example or a number."""
    ranks = (Heading.CLUE, Heading.LANGUAGE, Heading.SUBJECT, Heading.WORD, Heading.READING)
    usable = [
        each
        for each in columns
        if each.kind in _MAIN or (each.at > word and each.kind in (Heading.READING, Heading.OTHER))
        if each.kind is Heading.CLUE or (each.filled() and each.name != "tags")
    ]

    def unlikeliness(column: Column) -> tuple[int, ...]:
        rank = ranks.index(column.kind) if column.kind in ranks else len(ranks)
        return rank, _repeats(column) and column.at < word, column.at < word

    return min(usable, key=unlikeliness).at if usable else None


def _repeats(column: Column) -> bool:
    return len(set(column.filled())) <= 0.7 * len(column.filled())


def _noun_of(article: Column, columns: list[Column]) -> int:
    """The neighbour that is not English: `spoon, der, Löffel` and `Löffel, der, spoon`."""
    is_german = most(cell.lower() in ("der", "die", "das") for cell in article.filled())

    def likeness(column: Column) -> tuple[bool, ...]:
        return (
            column.kind in _MAIN,
            column.kind is not Heading.CLUE and language_named(column.name) != "en",
            is_german and most(cell[0].isupper() for cell in column.filled()),
            not "".join(column.cells).isascii(),
            column.at > article.at,
        )

    return max((each for each in columns if abs(each.at - article.at) == 1), key=likeness).at
