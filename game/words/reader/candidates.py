"""A row on its way to being an entry: its word, and what was written in or beside the word."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.phrases import Phrase, counted, phrase
from game.words.entries import LONGEST_CLUE, LONGEST_NOTE, MOST_ALSO
from game.words.reader.cleaning import row_texts, unguarded, without_strays
from game.words.reader.examples import CLOZE
from game.words.reader.grammar import Headword, comma_parts, split_headword
from game.words.reader.headings import Role, without_markers
from game.words.reader.layout import Layout
from game.words.reader.markup import plain
from game.words.reader.model import Choices, Reading, Row, most, within_limit

_SLASH = re.compile(" ?/ ?")
_SLASHED = re.compile(r"[^\W\d]{2,}(?: ?/ ?[^\W\d]{2,}){1,3}")


class Candidate(Struct):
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
    bare = without_markers([each.word for each in found])
    # In a cell, one `1. FC Köln` is a name; numbering is on most rows.
    if most((each.word != text for each, text in zip(found, bare, strict=True)), 0.7):
        for each, text in zip(found, bare, strict=True):
            each.word = text
    return found


def _in_row(row: Row, layout: Layout) -> Iterator[Candidate]:
    """Each gap of Anki's cloze note is a word. Its clue is its hint, or else the note's back.

    After the words' own column, a cloze is only an example.
    """
    cells = row.cells if "{{c" in row.text else ()
    at = next((at for at, cell in enumerate(cells) if CLOZE.search(cell)), None)
    if at is None or at > layout.word:
        yield Candidate(row, *row_texts(row, layout))
        return
    gaps, sentence = CLOZE.findall(cells[at]), plain(cells[at])
    back = (
        plain(row.cell(at + 1)) if len(gaps) == 1 and at + 1 != layout.first(Role.SECTION) else ""
    )
    for word, hint in gaps:
        clue = plain(hint) or back * (len(back) <= LONGEST_CLUE)
        yield Candidate(row, plain(word), clue, sentence, is_cloze=True)


def split_words(
    body: list[Candidate], layout: Layout, asked: Choices, reading: Reading
) -> list[Candidate]:
    """A file with a column of other answers has its words as they are meant already."""
    notes = None if reading.chosen.swap else layout.first(Role.GRAMMAR)
    others = None if reading.chosen.swap else layout.first(Role.ALSO)
    wanted = others is None if asked.grammar is None else asked.grammar
    for each in body:
        each.word = without_strays(unguarded(each.word))
    body = _split_at_slashes(body, asked, reading) if wanted else body
    moved = 0
    for each in body:
        split = split_headword(each.word)
        moved += split.word != each.word and not each.not_a_word
        each.word, each.note, each.also = split if wanted else Headword(each.word)
        if beside := each.row.cell(notes):
            both = filter(None, [each.note, unguarded(plain(beside))])
            each.note = ", ".join(both)[:LONGEST_NOTE]
        if beside := each.row.cell(others):
            each.also += tuple(unguarded(plain(beside)).split(" / "))
    if moved:
        reading.chosen.grammar = wanted
    if moved and wanted:
        said = counted(
            "Grammar or another right answer was moved out of {count} word.",
            "Grammar or other right answers were moved out of {count} words.",
            moved,
        )
        reading.remark(said, "grammar")
    if wanted:
        _split_at_commas(body, asked, reading)
    return body


def _split_at_slashes(body: list[Candidate], asked: Choices, reading: Reading) -> list[Candidate]:
    """With no clue to share, `child/children` is more likely two words to spell than one."""

    def is_pair(each: Candidate) -> bool:
        if each.clue or each.not_a_word or not _SLASHED.fullmatch(each.word):
            return False
        return set(split_headword(each.word).also) <= set(_SLASH.split(each.word))  # Not `vert/e`.

    if not (first := next(filter(is_pair, body), None)):
        return body
    is_likely = " " not in first.word  # `big / large` is how other answers are written.
    reading.chosen.slashes = is_likely if asked.slashes is None else asked.slashes
    if asked.slashes is None:
        said = (
            phrase("“{text}” was taken for separate words.", text=first.word[:80])
            if is_likely
            else phrase(
                "“{text}” was taken for a word and other right answers.", text=first.word[:80]
            )
        )
        reading.remark(said, "slashes", unsure=True)
    if not reading.chosen.slashes:
        return body
    parted = ((each, _SLASH.split(each.word) if is_pair(each) else [each.word]) for each in body)
    return [replace(each, word=word) for each, words in parted for word in words]


def _split_at_commas(body: Sequence[Candidate], asked: Choices, reading: Reading) -> None:
    """`sofa, couch` is two answers, and `yes, please` is one. A list is seldom of both kinds."""
    found = [each for each in body if comma_parts(each.word) and not each.not_a_word]
    if not found:
        return
    is_likely = len(found) > 1 and most(each.clue and "," not in each.clue for each in found)
    reading.chosen.commas = is_likely if asked.commas is None else asked.commas
    if asked.commas is None:
        said = (
            phrase("“{text}” was taken for a word and other right answers.", text=found[0].word)
            if is_likely
            else phrase("“{text}” was taken for one answer, comma and all.", text=found[0].word)
        )
        reading.remark(said, "commas", unsure=True)
    for each in found if reading.chosen.commas else ():
        each.word, *also = comma_parts(each.word)
        each.also = (*also, *each.also)[:MOST_ALSO]
