"""What each column of a table holds, and which of them are the words and the clues."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from game.phrases import phrase
from game.words.letters import script_of
from game.words.reader.grammar import FORMS, LABEL, is_article
from game.words.reader.headings import (
    Heading,
    folded,
    heading_of,
    is_marker,
    language_named,
)
from game.words.reader.model import SAMPLE, Choices, Row, UnreadableError, most

_LOOKED_AT = 80  # characters of a cell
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


def describe_columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    columns = []
    for at in range(max([1, *(len(row.cells) for row in rows[:SAMPLE])])):
        name = names[at].strip() if at < len(names) else ""
        column = Column(at, name, [row.cell(at)[:_LOOKED_AT] for row in rows[:SAMPLE]])
        named, seen = heading_of(name), kind_by_content(column.filled())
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
    words = next((each for each in main if script_in("".join(each.cells)) != "LATIN"), main[0])
    readings = [
        each
        for each in main
        if each is not words and each.kind in (Heading.SUBJECT, Heading.LANGUAGE)
        if language_named(each.name) != "en" and _is_reading(each, words)
    ]
    for column in readings[: len(main) - 2]:
        column.kind = Heading.READING


def kind_by_content(cells: Sequence[str]) -> Heading | None:
    if most(map(is_article, cells), 0.7):
        return Heading.ARTICLE
    if most(map(FORMS.fullmatch, cells), 0.7) and not most(cell.startswith("n") for cell in cells):
        return Heading.GRAMMAR
    if most(is_marker(cell) or LABEL.fullmatch(cell) for cell in cells):
        return Heading.OTHER
    return None


def _is_reading(column: Column, words: Column) -> bool:
    """Whether a column only says how the words sound, or gives them in another form."""
    cells, script = column.filled(), script_in("".join(words.cells))
    if most(map(_PHONETIC.fullmatch, cells), 0.7):
        return True
    pairs = list(zip(words.cells[:20], column.cells, strict=False))
    if script == "LATIN":
        return most((folded(cell).startswith(folded(word)) for word, cell in pairs), 0.6)
    if script in ("CJK", "HIRAGANA", "KATAKANA") and (
        most(script_in(cell) in ("CJK", "HIRAGANA", "KATAKANA", "BOPOMOFO") for cell in cells)
        or most(map(_PINYIN.fullmatch, cells))
        or most((_ROMAJI.fullmatch(cell.lower()) for cell in cells), 0.9)
    ):
        return True
    from anyascii import anyascii

    def consonants(text: str) -> str:
        return re.sub("[^b-df-hj-np-tv-z]", "", anyascii(text).lower())

    return most(
        SequenceMatcher(None, consonants(word), consonants(cell)).ratio() > 0.6
        for word, cell in pairs
    )


def script_in(text: str) -> str:
    return next((script_of(char) for char in text if char.isalpha()), "")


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
        return rank, _repeats(column) and column.at < word, rank and column.at < word

    return min(usable, key=unlikeliness).at if usable else None


def _repeats(column: Column) -> bool:
    return len(set(column.filled())) <= 0.7 * len(column.filled())


def noun_of(article: Column, columns: list[Column]) -> int:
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
