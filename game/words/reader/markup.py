"""Text without the HTML, Markdown and Anki's marks that came with it."""

import html
import re

from game.words.entries import LONGEST_CLUE
from game.words.text import tidy

# Far past every limit, even in decomposed Unicode, so cutting here changes no verdict.
_LONGEST_CELL = 4 * LONGEST_CLUE
CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::([^{}]*+))?\}\}")
_BOLD = re.compile(r"\*\*(\w[^*]*+)\*\*")
_SOUND_OR_FURIGANA = re.compile(r"\[(?:sound|anki):[^\[\]]*+\]|(?<=[一-鿿々])\[[ぁ-ー]++\]")
# Only a cell with a tag that we know is HTML: `a <noun> here` and `x<y and y>z` are not.
_BLOCK = re.compile(r"(?i:</?(?:br|div|p|li|[uo]l|t[rdh]|table|h[r1-6]|blockquote|pre)\b)")
_HTML = re.compile(
    rf"(?i)(?:{_BLOCK.pattern}|</?(?:[abius]|em|strong|span|font|img|su[bp]|small|big|mark|code"
    r"|ruby|center|tbody|audio|del|ins|strike|style|o:p))(?:\s[^<>=]*+=[^<>]*+)?\s*/?>|<!--"
)
# Its semicolon separates no cells, though a spreadsheet may have taken it. `R&D;` is no entity.
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|nbsp);?|&[a-zA-Z][a-z]{1,7}\d{0,2};")


def plain(cell: str) -> str:
    """A cell without HTML, bold or Anki's markup."""
    if "<" in cell or "[" in cell or "{" in cell:
        cell = CLOZE.sub(r"\1", CLOZE.sub(r"\1", _SOUND_OR_FURIGANA.sub("", cell)))  # Gaps nest.
        if _HTML.search(cell):
            return " ".join(_html_text(cell).split())[:_LONGEST_CELL]
    if "**" in cell:
        cell = _BOLD.sub(r"\1", cell)
    if "&" in cell:
        cell = ENTITY.sub(lambda found: html.unescape(found[0]), cell)
    return " ".join(cell.split())[:_LONGEST_CELL]


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(tuple("-=+@")) else cell


def _html_text(cell: str) -> str:
    from lxml import etree  # type: ignore[import-untyped]

    spaced = _BLOCK.sub(r" \g<0>", tidy(cell))
    root = etree.HTML(f"<p>{spaced}")
    etree.strip_elements(root, "rt", "rp", "style", "script", with_tail=False)
    return str(root.xpath("string()"))
