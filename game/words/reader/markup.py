"""Text without the HTML, Markdown and Anki's marks that came with it."""

import html
import re
from html.entities import html5

from game.words.entries import LONGEST_CLUE
from game.words.text import tidy

# Far past every limit, even in decomposed Unicode, so cutting here changes no verdict.
_LONGEST_CELL = 4 * LONGEST_CLUE
CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::([^{}]*+))?\}\}")
_BOLD = re.compile(r"\*\*(\w[^*]*+)\*\*")
_SOUND = re.compile(r"\[(?:sound|anki):[^\[\]]*+\]")
# Only a cell with a tag that we know is HTML: `a <noun> here` and `x<y and y>z` are not.
_BLOCKS = "br div p li ul ol tr td th table hr h1 h2 h3 h4 h5 h6 blockquote pre"
_HTML = re.compile(
    rf"</?(?:{_BLOCKS.replace(' ', '|')}|[abius]|em|strong|span|font|img|su[bp]|small|big|mark|code"
    r"|ruby|center|tbody|audio|del|ins|strike|style|o:p)(?:\s[^<>=]*+=[^<>]*+)?\s*/?>|<!--",
    re.IGNORECASE,
)
# Looks like a semicolon, and becomes one when it is tidied, but separates no cells.
_GUARDED_SEMICOLON = "\u037e"
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,30})([;\u037e]?)")


def plain(cell: str) -> str:
    """A cell without HTML, bold or Anki's markup."""
    if "<" in cell or "[" in cell or "{" in cell:
        cell = CLOZE.sub(r"\1", _SOUND.sub("", cell))
        if _HTML.search(cell):
            return " ".join(_html_text(cell).split())[:_LONGEST_CELL]
    if "**" in cell:
        cell = _BOLD.sub(r"\1", cell)
    if "&" in cell:
        cell = _ENTITY.sub(_unescaped, cell)
    return " ".join(cell.split())[:_LONGEST_CELL]


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(tuple("-=+@")) else cell


def _html_text(cell: str) -> str:
    from lxml import etree  # type: ignore[import-untyped]

    root = etree.HTML(f"<p>{tidy(cell)}", etree.HTMLParser(remove_comments=True))
    etree.strip_elements(root, "rt", "rp", "style", "script", with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        text = element.text if event == "start" else element.tail
        pieces += [" " * (element.tag in _BLOCKS.split()), text or ""]
    return "".join(pieces)


def with_entities_guarded(text: str) -> str:
    """The semicolon of `&amp;` must not be taken for a separator."""
    return _ENTITY.sub(_guarded, text)


def _guarded(found: re.Match[str]) -> str:
    is_entity = found[2] and _unescaped(found) != found[0]
    return found[0][:-1] + _GUARDED_SEMICOLON if is_entity else found[0]


def _unescaped(found: re.Match[str]) -> str:
    name, semicolon = found.groups()
    is_entity = name[0] == "#" or name in ("nbsp", "amp") or (semicolon and f"{name};" in html5)
    return html.unescape(f"&{name};") if is_entity else found[0]
