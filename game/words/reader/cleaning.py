"""Taking a row's word, clue and example out of their cells and wrappings."""

import re

from game.words.entries import LONGEST_WORD
from game.words.reader.examples import split_example
from game.words.reader.grammar import split_at_label, with_article
from game.words.reader.layout import Layout
from game.words.reader.markup import plain
from game.words.reader.model import Row

_WRAPPINGS = (
    *(("**", "**"), ("__", "__"), ("*", "*"), ("`", "`"), ("'", "'"), ("‘", "’")),
    *(('"', '"'), ("“", "”"), ("„", "“"), ("«", "»")),
)
# Brackets show in play, so they stay in the word unless they make it too long.
_GLOSSED = re.compile(r"([^()]++)\((.+)\)")
_QUOTES = '"“”„«»'
_ANY_QUOTE = re.compile(f"[{_QUOTES}]")
_MARKS = re.compile(r"(?<=\w\w)(?: ?\(?[*•●◦▪■·†‡★☆⭐✓✔✗✘]{1,3}\ufe0f?\)?| [+#^~]| ?\(!\))$")
# The apostrophe that keeps a spreadsheet from taking a cell for a formula.
_FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")


def row_texts(row: Row, layout: Layout) -> tuple[str, str, str]:
    """The word, the clue and the example."""
    word, clue, example = row.cell(layout.word), row.cell(layout.clue), row.cell(layout.sentence)
    if layout.clues_run_on:
        word, clue = _word_after_clue(row, layout) or (word, _whole(row, layout.clue, layout))
        example = _whole(row, layout.sentence, layout)
    clue = plain(clue)
    word = word if clue and re.fullmatch(r"<\w+>", word) else plain(word)  # A lesson on HTML.
    word, in_word = split_example(word)
    clue, in_clue = split_example(clue, word)
    if layout.noun == layout.word:
        word = with_article(row.cell(layout.article), word)
    elif layout.noun == layout.clue:
        clue = with_article(row.cell(layout.article), clue)
    if not clue and layout.may_hold_clue:
        glossed = len(word) > LONGEST_WORD and _GLOSSED.fullmatch(word)
        split = split_at_label(word, only_if_sure=True)
        word, clue = split or (glossed.groups() if glossed else (word, clue))
    for opening, closing in () if word[:1].isalnum() else _WRAPPINGS:
        if word.startswith(opening) and _is_wrapped(word, opening, closing):
            word = word[len(opening) : -len(closing)]
            if _is_wrapped(clue, opening, closing):
                clue = clue[len(opening) : -len(closing)]
    return word, clue, unguarded(plain(example)) or in_word or in_clue


def without_strays(word: str) -> str:
    """A word without an unmatched quote, a teacher's mark, or punctuation that led on from it."""
    if word[:1].isalnum() and word[-1].isalnum() and not _ANY_QUOTE.search(word):
        return word
    word = _MARKS.sub("", word)
    if sum(map(word.count, _QUOTES)) % 2:
        word = word.strip(_QUOTES)
    return word.strip(",; ").removesuffix(":")


def unguarded(cell: str) -> str:
    return _FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell


def _whole(row: Row, column: int | None, layout: Layout) -> str:
    """A cell, to the end of the line if the separators after it are its own punctuation."""
    if column is None or column < max(layout.word, layout.width - 1) or not row.starts:
        return row.cell(column)
    last = max(at for at, cell in enumerate(row.cells) if cell.strip())
    if last <= column or not row.cell(column):
        return row.cell(column)
    written = row.text[row.starts[column] :]
    was_quoted = not written.startswith(row.cells[column])
    if was_quoted and not row.cells[column + 1].startswith(" "):
        return row.cell(column)
    return written.rstrip(",; ") if last < len(row.cells) - 1 else written


def _word_after_clue(row: Row, layout: Layout) -> tuple[str, str] | None:
    """Where the clue comes first and holds the separator, the word is the last cell."""
    if (layout.clue, layout.word, layout.width) != (0, 1, 2):
        return None
    if len(row.starts) < 3 or not row.cell(len(row.cells) - 1) or row.text.startswith('"'):
        return None
    return row.cells[-1], row.text[: row.starts[-1]].rstrip(",;:=-–— ")


def _is_wrapped(text: str, opening: str, closing: str) -> bool:
    if not (text.startswith(opening) and text.endswith(closing)):
        return False
    inside = text[len(opening) : -len(closing)]
    return bool(inside) and (closing in "'’" or closing not in inside)
