"""Taking a row's word and clue out of their wrappings."""

import re

from game.words.entries import LONGEST_CLUE, LONGEST_WORD
from game.words.reader.layout import Layout
from game.words.reader.table import Row

# Far past every limit, even in decomposed Unicode, so cutting here changes no verdict.
_LONGEST_CELL = 4 * LONGEST_CLUE
_WRAPPINGS = (
    *(("**", "**"), ("__", "__"), ("*", "*"), ("`", "`"), ("'", "'"), ("‘", "’")),
    *(('"', '"'), ("“", "”"), ("„", "“"), ("«", "»")),
)
# Brackets show in play, so they stay in the word unless they make it too long.
_GLOSSED = re.compile(r"([^()]++)\((.+)\)")
_QUOTES = '"“”„«»'
# The apostrophe that keeps a spreadsheet from taking a cell for a formula.
_FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")


def word_and_clue(row: Row, layout: Layout, *, clues_run_on: bool) -> tuple[str, str]:
    word = _trimmed(row.cell(layout.word))
    clue = _trimmed(_whole_clue(row, layout) if clues_run_on else row.cell(layout.clue))
    if clues_run_on and layout.clue == 0 and layout.word == 1 and layout.width == 2:
        word, clue = _word_after_clue(row) or (word, clue)
    if not clue and len(word) > LONGEST_WORD and (glossed := _GLOSSED.fullmatch(word)):
        word, clue = glossed.groups()
    for opening, closing in _WRAPPINGS:
        if word.startswith(opening) and _is_wrapped(word, opening, closing):
            word = word[len(opening) : -len(closing)]
            if _is_wrapped(clue, opening, closing):
                clue = clue[len(opening) : -len(closing)]
    return word, clue


def without_strays(word: str) -> str:
    """A word without an unmatched quote at either end, or the punctuation that led on from it."""
    if sum(map(word.count, _QUOTES)) % 2:
        word = word.strip(_QUOTES)
    return word.strip(",; ").removesuffix(":")


def unguarded(cell: str) -> str:
    return _FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell


def _whole_clue(row: Row, layout: Layout) -> str:
    """The clue, to the end of the line if the separators after it are its own punctuation."""
    column = layout.clue
    if column is None or column < layout.width - 1 or not row.starts:
        return row.cell(column)
    last = max(at for at, cell in enumerate(row.cells) if cell.strip())
    if last <= column or not row.cell(column):
        return row.cell(column)
    written = row.text[row.starts[column] :]
    was_quoted = not written.startswith(row.cells[column])
    if was_quoted and not row.cells[column + 1].startswith(" "):
        return row.cell(column)
    return written.rstrip(",; ") if last < len(row.cells) - 1 else written


def _word_after_clue(row: Row) -> tuple[str, str] | None:
    """Where the clue comes first and holds the separator, the word is the last cell."""
    if len(row.starts) < 3 or not row.cell(len(row.cells) - 1) or row.text.startswith('"'):
        return None
    return _trimmed(row.cells[-1]), _trimmed(row.text[: row.starts[-1]].rstrip(",;:=-–— "))


def _trimmed(cell: str) -> str:
    if len(cell) > _LONGEST_CELL:
        cell = " ".join(cell.split())[:_LONGEST_CELL]
    return cell.strip()


def _is_wrapped(text: str, opening: str, closing: str) -> bool:
    if not (text.startswith(opening) and text.endswith(closing)):
        return False
    inside = text[len(opening) : -len(closing)]
    return bool(inside) and (closing in "'’" or closing not in inside)
