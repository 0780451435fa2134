"""Taking a row's word and clue out of their markup and wrappings."""

import html
import re
from html.entities import html5

from game.words.entries import LONGEST_CLUE, LONGEST_WORD
from game.words.reader.grammar import split_at_label, with_article
from game.words.reader.layout import Layout
from game.words.reader.model import Row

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

_BOLD = re.compile(r"\*\*(\w[^*]*+)\*\*")
_SOUND = re.compile(r"\[(?:sound|anki):[^\[\]]*+\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")
_HIDDEN = re.compile(r"<(style|script|rt|rp)\b[^<>]*+>[^<]*+</\1>|<!--[^<>]*+>", re.IGNORECASE)
# Only the tags that we know, so that `a <noun> here` and `x<y and y>z` stay as they are.
_ATTRIBUTES = r"(?:\s[^<>=]*+=[^<>]*+)?\s*/?>"
_BREAK = re.compile(rf"</?(?:br|div|p|li|[uo]l|t[rdh]|table|hr|h\d){_ATTRIBUTES}", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[abius]|em|strong|span|font|img|su[bp]|small|big|mark|code|pre|ruby|rb|center|tbody"
    rf"|audio|del|ins|strike|blockquote|o:p){_ATTRIBUTES}",
    re.IGNORECASE,
)
# Looks like a semicolon, and becomes one when it is tidied, but separates no cells.
_GUARDED_SEMICOLON = "\u037e"
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,30})([;\u037e]?)")


def word_and_clue(row: Row, layout: Layout) -> tuple[str, str]:
    word, clue = row.cell(layout.word), row.cell(layout.clue)
    if layout.clues_run_on:
        word, clue = _word_after_clue(row, layout) or (word, _whole_clue(row, layout))
    clue = plain(clue)
    word = word if clue and re.fullmatch(r"<\w+>", word) else plain(word)  # A lesson on HTML.
    if layout.noun == layout.word:
        word = with_article(row.cell(layout.article), word)
    elif layout.noun == layout.clue:
        clue = with_article(row.cell(layout.article), clue)
    if not clue and layout.may_hold_clue:
        glossed = len(word) > LONGEST_WORD and _GLOSSED.fullmatch(word)
        split = split_at_label(word, only_if_sure=True)
        word, clue = split or (glossed.groups() if glossed else (word, clue))
    for opening, closing in _WRAPPINGS:
        if word.startswith(opening) and _is_wrapped(word, opening, closing):
            word = word[len(opening) : -len(closing)]
            if _is_wrapped(clue, opening, closing):
                clue = clue[len(opening) : -len(closing)]
    return word, clue


def plain(cell: str) -> str:
    """A cell without HTML, bold or Anki's markup."""
    if "<" in cell or "[" in cell or "{" in cell:
        cell = _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], _SOUND.sub("", cell))
        cell = _TAG.sub("", _BREAK.sub(" ", _HIDDEN.sub("", cell)))
    if "**" in cell:
        cell = _BOLD.sub(r"\1", cell)
    if "&" in cell:
        cell = _ENTITY.sub(_unescaped, cell)
    return " ".join(cell.split())[:_LONGEST_CELL]


def with_entities_guarded(text: str) -> str:
    """The semicolon of `&amp;` must not be taken for a separator."""
    return _ENTITY.sub(
        lambda found: (
            found[0][:-1] + _GUARDED_SEMICOLON if found[2] and _is_entity(found) else found[0]
        ),
        text,
    )


def _is_entity(found: re.Match[str]) -> bool:
    name, semicolon = found.groups()
    return (
        name.startswith("#") or name in ("nbsp", "amp") or bool(semicolon and f"{name};" in html5)
    )


def _unescaped(found: re.Match[str]) -> str:
    return html.unescape(f"&{found[1]};") if _is_entity(found) else found[0]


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
