"""Bullets and numbering in front of words."""

import re
from collections.abc import Sequence

from game.words.reader.table import SAMPLE, most

# The private-use range is where Word keeps its Symbol and Wingdings bullets.
_CERTAIN = (
    r"[•◦▪▫■□●○‣⁃·∙☐✓✔➢➤►\uf000-\uf0ff]|[-*+–—>](?:\s\[[ xX]\])?(?=\s)|o(?=\t)"
    r"|[(#]?\d{1,4}(?:\.\d{1,2})*(?:\.?\)|\.-|[.:](?!\d)|\s[-–—](?=\s))"
)
# These may begin a real word (3 little pigs, E. coli, -ing), unless the whole list has them.
_DOUBTFUL = r"#?\d{1,4}(?:-\s?|\s)|\(?(?:[^\W\d]|[ivxl]{2,6}|[IVXL]{2,6})[.)]\s"
_TIGHT_BULLET = r"\*(?=[^*]*+$)|-(?=\w)"
_CERTAIN_MARKER = re.compile(rf"\s*+(?:{_CERTAIN})\s*+(?=[^,;|])")
_ANY_MARKER = re.compile(rf"\s*+(?:{_CERTAIN}|{_DOUBTFUL}|{_TIGHT_BULLET})\s*+(?=[^,;|])")
_LONE_MARKER = re.compile(r"o|\(?(?:[a-zA-Z]|[ivxl]{2,6})[.)]|[^\W\d]?[\W\d_]+")
_OPENINGS = ("1 2", "a b", "i ii", "а б", "α β", "* *", "- -")


def without_markers(texts: Sequence[str]) -> list[str]:
    """The texts, each without the bullet or number that it starts with."""
    marker = _ANY_MARKER if _counts_off(texts[:SAMPLE]) else _CERTAIN_MARKER
    return [text[found.end() :] if (found := marker.match(text)) else text for text in texts]


def is_marker(cell: str) -> bool:
    """Whether a cell holds only a number or a bullet."""
    return bool(_LONE_MARKER.fullmatch(cell))


def _counts_off(texts: Sequence[str]) -> bool:
    found = [_ANY_MARKER.match(text) for text in texts]
    labels = [marker[0].strip() for marker in found if marker][:2]
    opening = " ".join(label.strip("#().- ").lstrip("0").lower() or label for label in labels)
    return most(found) and opening in _OPENINGS
