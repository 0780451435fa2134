"""Taking a row's word, clue and example out of their cells and wrappings."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from game.phrases import Phrase
from game.words.entries import LONGEST_CLUE, LONGEST_WORD
from game.words.reader.examples import split_example
from game.words.reader.grammar import with_article
from game.words.reader.headings import Role, without_markers
from game.words.reader.layout import Layout
from game.words.reader.markup import CLOZE, plain, unguarded
from game.words.reader.model import SAMPLE, Row, most, within_limit

_WRAPPED = re.compile(
    r"""\*\*([^*]+)\*\*|__([^_]+)__|\*([^*]+)\*|`([^`]+)`|'(.+)'|‘(.+)’"""
    r"""|"([^"]+)"|“([^”]+)”|„([^“]+)“|«([^»]+)»"""
)
# Brackets show in play, so they stay in the word unless they make it too long.
_GLOSSED = re.compile(r"([^()]++)\((.+)\)")


class Candidate(Struct, gc=False):
    """A row on its way to being an entry."""

    row: Row
    word: str
    clue: str
    sentence: str = ""
    note: str = ""
    also: tuple[str, ...] = ()
    unit: str = ""
    is_cloze: bool = False
    not_a_word: Phrase | None = None


def candidates_in(rows: Sequence[Row], layout: Layout) -> list[Candidate]:
    found = within_limit(each for row in rows for each in _in_row(row, layout))
    words = [each.word for each in found[:SAMPLE] if each.row is not layout.heading]
    # In a cell, one `1. FC Köln` is a name; numbering is on most rows.
    if most(map(str.__ne__, words, without_markers(words)), 0.7):
        for each, bare in zip(found, without_markers([x.word for x in found]), strict=True):
            each.word = bare
    return found


def _in_row(row: Row, layout: Layout) -> Iterator[Candidate]:
    """Each gap of Anki's cloze note is a word. Its clue is its hint, or else the note's back.

    After the words' own column, a cloze is only an example.
    """
    cells = row.cells[: layout.word + 1] if "{{c" in row.text else ()
    at = next((at for at, cell in enumerate(cells) if CLOZE.search(cell)), None)
    if at is None:
        yield _from_cells(row, layout)
        return
    gaps, sentence, back = CLOZE.findall(cells[at]), plain(cells[at]), plain(row.cell(at + 1))
    if len(gaps) > 1 or len(back) > LONGEST_CLUE or at + 1 == layout.beside.get(Role.SECTION):
        back = ""
    for word, hint in gaps:
        yield Candidate(row, plain(word), plain(hint) or back, sentence, is_cloze=True)


def _from_cells(row: Row, layout: Layout) -> Candidate:
    word, clue = row.cell(layout.word), plain(_whole(row, layout.clue, layout))
    # Under `Clue, Word`, the separators before the last are the clue's own punctuation.
    is_word_last = layout.word == 1 and (layout.columns[0].role, layout.width) == (Role.CLUE, 2)
    if is_word_last and row.starts[2:] and row.cells[-1].strip() and row.text[0] != '"':
        word, clue = row.cells[-1], plain(row.text[: row.starts[-1]].rstrip(",;:=-–— "))
    is_about_html = clue and word.startswith("<") and word[1:-1].isalnum()
    word = word if is_about_html else plain(word)
    word, in_word = split_example(word)
    clue, in_clue = split_example(clue, word)
    if layout.noun == layout.word:
        word = with_article(row.cell(layout.beside[Role.ARTICLE]), word)
    elif layout.noun == layout.clue:
        clue = with_article(row.cell(layout.beside[Role.ARTICLE]), clue)
    if len(word) > LONGEST_WORD and not clue and (glossed := _GLOSSED.fullmatch(word)):
        word, clue = glossed.groups()
    while found := _WRAPPED.fullmatch(word):
        alike = _WRAPPED.fullmatch(clue) if clue[:1] == word[0] else None
        word, clue = "".join(found.groups("")), "".join(alike.groups("")) if alike else clue
    example = _whole(row, layout.beside.get(Role.SENTENCE), layout)
    return Candidate(row, word, clue, (example and unguarded(plain(example))) or in_word or in_clue)


def _whole(row: Row, column: int | None, layout: Layout) -> str:
    """A cell, to the end of the line if the separators after it are its own punctuation."""
    cell = row.cell(column)
    if column is None or not max(layout.word, layout.width - 1) <= column < len(row.starts) - 1:
        return cell
    written, after = row.text[row.starts[column] :], row.cells[column + 1 :]
    was_quoted = not written.startswith(row.cells[column])
    if not (cell and "".join(after).strip()) or (was_quoted and not after[0].startswith(" ")):
        return cell
    return written if after[-1].strip() else written.rstrip(",; ")
