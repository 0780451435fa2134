"""What each column of a table holds, and which of them are the words and the clues."""

import re
from collections.abc import Sequence

from game.phrases import phrase
from game.words.reader.examples import holds, is_sentence
from game.words.reader.grammar import FORMS, LABEL, is_article
from game.words.reader.headings import Role, language_named, role_named
from game.words.reader.markup import plain
from game.words.reader.model import Choices, Row, UnreadableError, most
from game.words.reader.traits import is_english

_LOOKED_AT = 150  # characters of a cell
_MARKER = re.compile(r"o|\(?(?:[a-zA-Z]|[ivxl]{2,6})[.)]|[^\W\d]?[\W\d_]+")
_PHONETIC = re.compile(r"/.+/|\[.+\]|.*[ˈˌːəɪʊʃʒŋæɔɑāǎēěīǐōǒūǔǖǘǚǜ].*")  # Or pinyin.
_UNSETTLED = (Role.LANGUAGE, Role.SUBJECT)  # These may be the words or the clues.
_MAIN = (Role.CLUE, *_UNSETTLED, Role.WORD)
_AS_CLUES = (*_MAIN, Role.READING, Role.SENTENCE, Role.OTHER)  # The likeliest first.


class Column:
    def __init__(self, at: int, name: str, rows: Sequence[Row]) -> None:
        self.at, self.name = at, name.strip()
        self.cells = [row.cell(at)[:_LOOKED_AT] for row in rows]
        self.filled = [cell for cell in self.cells if cell]
        self.repeats = len(set(self.filled)) <= 0.7 * len(self.filled)
        are_english = most(is_english(plain(x)) and not is_sentence(x) for x in self.filled)
        self.is_english = language_named(self.name) == "en" or are_english
        named, seen = role_named(self.name), _role_by_content(self.filled)
        is_overruled = seen is Role.ARTICLE or (seen is Role.WORD_CLASS and named is Role.OTHER)
        is_named = named in _MAIN or not is_overruled
        self.role = (is_named and named) or seen or (Role.SUBJECT if self.filled else Role.OTHER)


def describe_columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    """A list needs two columns, so two are always left for its words and clues."""
    width = max([1, *(len(row.cells) for row in rows)])
    columns = [Column(at, names[at] if at < len(names) else "", rows) for at in range(width)]
    main = [each for each in columns if each.role in _MAIN]
    for column in columns:
        if not main and column.role in (Role.ARTICLE, Role.WORD_CLASS):  # It is a list of those.
            column.role = Role.SUBJECT
    for column in [each for each in reversed(main) if each.role in _UNSETTLED]:
        if len(main) > 2 and (role := _aside(column, main)):
            column.role = role
            main.remove(column)
    return columns


def _role_by_content(cells: Sequence[str]) -> Role | None:
    if most(map(is_article, cells), 0.7):
        return Role.ARTICLE
    if most(map(FORMS.fullmatch, cells), 0.7) and not most(cell.startswith("n") for cell in cells):
        return Role.GRAMMAR
    if most(map(LABEL.fullmatch, cells)):
        return Role.WORD_CLASS
    is_count = most(map(_MARKER.fullmatch, cells)) or "".join(cells[:3]).lower() in ("ab", "abc")
    return Role.OTHER if is_count else None


def _aside(column: Column, main: list[Column]) -> Role | None:
    """Whether a column only uses another's words in sentences, or says how they sound."""
    cells = column.filled[:20]
    are_sentences = most(map(is_sentence, cells))
    is_prose = are_sentences or most(cell.count(" ") > 1 and cell[0].isupper() for cell in cells)
    pairs = (zip(column.cells[:20], other.cells, strict=False) for other in main[:3])
    found = ([holds(cell, word) for cell, word in pair if cell] for pair in pairs)
    uses_words = is_prose and any(most(each, 0.2 if are_sentences else 0.7) for each in found)
    if uses_words and sum(not each.repeats for each in main) > 2:
        return Role.SENTENCE
    is_reading = column is not main[0] and most(map(_PHONETIC.fullmatch, cells), 0.7)
    return Role.READING if is_reading else None


def choose_columns(columns: list[Column], asked: Choices) -> tuple[int, int | None]:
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
    return word, _guess_clue([each for each in columns if each.at != word], columns[word])


def _guess_word(columns: list[Column]) -> Column:
    """The one so named, or else the first that is full of text and does not only group it."""
    main = sum(each.role in _MAIN for each in columns)
    is_pair = sum(each.role in (Role.LANGUAGE, Role.CLUE) for each in columns) > 1
    fullest = max(len(each.filled) for each in columns)

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        return (
            column.role is not Role.WORD,
            not (is_pair and column.role is Role.LANGUAGE),
            len(column.filled) <= fullest / 3,
            not (column.role in _UNSETTLED or (column.role is Role.READING and main < 2)),
            all(map(_MARKER.fullmatch, column.filled)),
            main > 2 and column.repeats,
        )

    return min(columns, key=unlikeliness)


def _guess_clue(columns: list[Column], words: Column) -> int | None:
    """A meaning beats a reading, as in `дом, dom, house`, and either an example or a number."""
    usable = [
        each
        for each in columns
        if each.role in (_AS_CLUES if each.at > words.at else _MAIN)
        if each.role is Role.CLUE or (each.filled and each.name != "tags")
    ]

    def unlikeliness(column: Column) -> tuple[int, ...]:
        rank, is_before = _AS_CLUES.index(column.role), column.at < words.at
        translates = column.is_english and most(column.cells, 0.7) and not words.is_english
        return rank, is_before and column.repeats, rank and is_before, not translates

    return min(usable, key=unlikeliness).at if usable else None


def noun_of(article: Column, columns: list[Column]) -> int:
    """The neighbour that is not English: `spoon, der, Löffel` and `Löffel, der, spoon`."""
    beside = (each for each in reversed(columns) if abs(each.at - article.at) == 1)
    return min(beside, key=lambda x: (x.role not in _MAIN, x.role is Role.CLUE, x.is_english)).at
