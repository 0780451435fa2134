"""What each column of a table holds, and which of them are the words and the clues."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from game.phrases import phrase
from game.words.letters import script_of
from game.words.reader.examples import holds, is_sentence
from game.words.reader.grammar import FORMS, LABEL, is_article
from game.words.reader.headings import (
    Role,
    folded,
    is_marker,
    language_named,
    role_named,
)
from game.words.reader.model import SAMPLE, Choices, Row, UnreadableError, most

_LOOKED_AT = 150  # characters of a cell
_PHONETIC = re.compile(r"/.+/|\[.+\]|.*[ˈˌːəɪʊʃʒŋæɔɑ].*")
_PINYIN = re.compile(r".*[āǎēěīǐōǒūǔǖǘǚǜ].*|(?:[a-zü]+[1-5] ?)+", re.IGNORECASE)
_ROMAJI = re.compile(r"(?:(?:([kstp])\1?[hsy]?|c?ch|[nhmrgbd]y?|[ywzjf])?[aiueoāīūēō]|n|[ '-])++")
_MAIN = (Role.WORD, Role.CLUE, Role.LANGUAGE, Role.SUBJECT)
_BY_CONTENT = (Role.ARTICLE, Role.WORD_CLASS)
_LAST_RESORTS = (Role.READING, Role.SENTENCE, Role.OTHER)


class Column(Struct):
    at: int
    name: str
    cells: list[str]  # From the first rows, one for each.
    role: Role = Role.SUBJECT

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def describe_columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    columns = []
    for at in range(max([1, *(len(row.cells) for row in rows[:SAMPLE])])):
        name = names[at].strip() if at < len(names) else ""
        column = Column(at, name, [row.cell(at)[:_LOOKED_AT] for row in rows[:SAMPLE]])
        named, seen = role_named(name), role_by_content(column.filled())
        if not column.filled() and named not in _MAIN:
            seen = Role.OTHER
        is_overruled = seen is Role.ARTICLE or (seen is Role.WORD_CLASS and named is Role.OTHER)
        is_named = named in _MAIN or (named and not is_overruled)
        column.role = (named if is_named else seen) or Role.SUBJECT
        columns.append(column)
    main = [each for each in columns if each.role in _MAIN]
    for column in columns if not main else []:  # A list of articles, or of word classes.
        column.role = Role.SUBJECT if column.role in _BY_CONTENT else column.role
    if sum(not _repeats(each) for each in main) > 2 and (examples := _examples_among(main)):
        examples.role = Role.SENTENCE
        main.remove(examples)
    if len(main) > 2:
        _mark_readings(main)
    return columns


def _examples_among(main: list[Column]) -> Column | None:
    """The last unnamed column of sentences that have another column's words in them."""
    for column in (each for each in reversed(main) if each.role in (Role.SUBJECT, Role.LANGUAGE)):
        cells = column.filled()[:20]
        if most(map(is_sentence, cells)):
            share = 0.2
        elif most(cell.count(" ") > 1 and cell[0].isupper() for cell in cells):
            share = 0.7
        else:
            continue
        for words in main[:3]:
            pairs = zip(column.cells[:20], words.cells, strict=False)
            if most((holds(cell, word) for cell, word in pairs if cell), share):
                return column
    return None


def _mark_readings(main: list[Column]) -> None:
    """A list needs two columns, so two are always left."""
    words = next((each for each in main if script_in("".join(each.cells)) != "LATIN"), main[0])
    readings = [
        each
        for each in main
        if each is not words and each.role in (Role.SUBJECT, Role.LANGUAGE)
        if language_named(each.name) != "en" and _is_reading(each, words)
    ]
    for column in readings[: len(main) - 2]:
        column.role = Role.READING


def role_by_content(cells: Sequence[str]) -> Role | None:
    if most(map(is_article, cells), 0.7):
        return Role.ARTICLE
    if most(map(FORMS.fullmatch, cells), 0.7) and not most(cell.startswith("n") for cell in cells):
        return Role.GRAMMAR
    if most(map(LABEL.fullmatch, cells)):
        return Role.WORD_CLASS
    if most(map(is_marker, cells)) or "".join(cells[:3]).lower() in ("ab", "abc"):
        return Role.OTHER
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
    roles = [each.role for each in columns]
    main = sum(role in _MAIN for role in roles)
    is_pair = roles.count(Role.LANGUAGE) + roles.count(Role.CLUE) > 1
    fullest = max(len(each.filled()) for each in columns)

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        is_text = column.role in _MAIN or (column.role is Role.READING and main < 2)
        return (
            column.role is not Role.WORD,
            not (is_pair and column.role is Role.LANGUAGE),
            len(column.filled()) <= fullest / 3,
            not is_text or column.role is Role.CLUE,
            all(map(is_marker, column.filled())),
            main > 2 and _repeats(column),
        )

    return min(columns, key=unlikeliness)


def _guess_clue(columns: list[Column], word: int) -> int | None:
    """A meaning beats a reading, and either beats an example or a number."""
    ranks = (Role.CLUE, Role.LANGUAGE, Role.SUBJECT, Role.WORD, Role.READING)
    usable = [
        each
        for each in columns
        if each.role in _MAIN or (each.at > word and each.role in _LAST_RESORTS)
        if each.role is Role.CLUE or (each.filled() and each.name != "tags")
    ]

    def unlikeliness(column: Column) -> tuple[int, ...]:
        rank = ranks.index(column.role) if column.role in ranks else len(ranks)
        return rank, _repeats(column) and column.at < word, rank and column.at < word

    return min(usable, key=unlikeliness).at if usable else None


def _repeats(column: Column) -> bool:
    return len(set(column.filled())) <= 0.7 * len(column.filled())


def noun_of(article: Column, columns: list[Column]) -> int:
    """The neighbour that is not English: `spoon, der, Löffel` and `Löffel, der, spoon`."""
    is_german = most(cell.lower() in ("der", "die", "das") for cell in article.filled())

    def likeness(column: Column) -> tuple[bool, ...]:
        return (
            column.role in _MAIN,
            column.role is not Role.CLUE and language_named(column.name) != "en",
            is_german and most(cell[0].isupper() for cell in column.filled()),
            not "".join(column.cells).isascii(),
            column.at > article.at,
        )

    return max((each for each in columns if abs(each.at - article.at) == 1), key=likeness).at
