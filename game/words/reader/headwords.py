"""Leaving of each word only what is to be spelled, by choices that hold for the whole list."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from game.phrases import phrase
from game.words.entries import LONGEST_NOTE, MOST_ALSO
from game.words.reader.candidates import Candidate
from game.words.reader.grammar import comma_parts, split_headword
from game.words.reader.headings import Role
from game.words.reader.layout import Layout
from game.words.reader.markup import plain, unguarded
from game.words.reader.model import Reading, most

_SLASH = re.compile(" ?/ ?")
_SLASHED = re.compile(r"[^\W\d]{2,}(?: ?/ ?[^\W\d]{2,}){1,3}")
_QUOTES = '"“”„«»'
_MARKS = re.compile(r"(?<=\w\w)(?: ?\(?[*•●◦▪■·†‡★☆⭐✓✔✗✘]{1,3}\ufe0f?\)?| [+#^~]| ?\(!\))$")


def split_words(found: list[Candidate], layout: Layout, reading: Reading) -> list[Candidate]:
    """A file with a column of other answers has its words as they are meant already."""
    beside = {} if reading.chosen.swap else layout.beside
    notes, others = beside.get(Role.GRAMMAR), beside.get(Role.ALSO)
    wanted = others is None if reading.asked.grammar is None else reading.asked.grammar
    for each in found:
        each.word = _without_strays(unguarded(each.word))
    found = _split_at_slashes(found, reading) if wanted else found
    body = [each for each in found if not each.not_a_word]
    for each in body:
        word, note, also = split_headword(each.word)
        if word != each.word:
            reading.choose("grammar", wanted)
        if wanted:
            each.word, each.note, each.also = word, note, also
        if cell := each.row.cell(notes):
            each.note = ", ".join(filter(None, [each.note, unguarded(plain(cell))]))[:LONGEST_NOTE]
        if cell := each.row.cell(others):
            each.also += tuple(unguarded(plain(cell)).split(" / "))
    if wanted:
        _split_at_commas(body, reading)
    return found


def _without_strays(word: str) -> str:
    """A word without an unmatched quote, a teacher's mark, or punctuation that led on from it."""
    if word[:1].isalnum() and word[-1].isalnum():
        return word
    word = _MARKS.sub("", word)
    if sum(map(word.count, _QUOTES)) % 2:
        word = word.strip(_QUOTES)
    return word.strip(",; ").removesuffix(":")


def _split_at_slashes(found: list[Candidate], reading: Reading) -> list[Candidate]:
    """With no clue to share, `child/children` is more likely two words to spell than one."""

    def is_pair(each: Candidate) -> bool:
        if each.clue or each.not_a_word or not _SLASHED.fullmatch(each.word):
            return False
        return set(split_headword(each.word).also) <= set(_SLASH.split(each.word))  # Not `vert/e`.

    if not (text := next((each.word[:80] for each in found if is_pair(each)), None)):
        return found
    reading.doubt(phrase("“{text}” may be one word or several.", text=text), "slashes")
    if not reading.choose("slashes", " " not in text):  # Other answers are written `big / large`.
        return found
    parted = ((each, _SLASH.split(each.word) if is_pair(each) else [each.word]) for each in found)
    return [replace(each, word=word) for each, words in parted for word in words]


def _split_at_commas(body: Sequence[Candidate], reading: Reading) -> None:
    """`sofa, couch` is two answers, and `yes, please` is one. A list is seldom of both kinds."""
    if not (found := [each for each in body if comma_parts(each.word)]):
        return
    is_likely = len(found) > 1 and most(each.clue and "," not in each.clue for each in found)
    reading.doubt(phrase("“{text}” may be one answer or several.", text=found[0].word), "commas")
    if reading.choose("commas", is_likely):
        for each in found:
            each.word, *also = comma_parts(each.word)
            each.also = (*also, *each.also)[:MOST_ALSO]
