"""The lines of a Word document, much as they would be pasted. Its libraries are slow to import."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import mammoth  # type: ignore[import-untyped]
from lxml import etree  # type: ignore[import-untyped]
from mammoth import documents

from game.words.reader import archive
from game.words.reader.model import MOST_COLUMNS, Row, within_limit
from game.words.reader.traits import are_two_kinds

# Furigana, then what only sets the look and is most of a document's bulk.
_UNREAD = (
    "rt rubyPr latentStyles tblStylePr tblPr tcW tcBorders tcMar shd rFonts sz szCs lang color "
    "spacing ind jc proofErr b bCs i iCs u vAlign trHeight cnfStyle"
)
_MOST_ELEMENTS = 100_000  # mammoth takes about a kilobyte for each.
_SPACING = {documents.Tab: "\t", documents.Break: "\n"}


def read_docx(data: bytes) -> Iterator[Row]:
    parts = archive.xml_parts(data).items()
    roots = {name: _simplified(xml) for name, xml in parts if name.startswith(("word/", "_", "["))}
    archive.require_small(sum(1 for root in roots.values() for _ in root.iter()), _MOST_ELEMENTS)
    unpacked = BytesIO(archive.zipped({name: etree.tostring(root) for name, root in roots.items()}))
    blocks: list[Any] = []

    def take(document: Any) -> Any:
        blocks.extend(document.children)
        return documents.document([])  # Nothing is left to turn into HTML.

    mammoth.convert_to_html(unpacked, transform_document=take, include_embedded_style_map=False)
    lines = (
        Row(number, text.replace("\xa0", " "), in_table=in_table)
        for number, (text, in_table) in enumerate(_lines(blocks), start=1)
        if any(map(str.isalnum, text))
    )
    return iter(within_limit(lines))


def _simplified(xml: bytes) -> Any:
    """mammoth would drop a word together with its furigana."""
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _UNREAD.split()))
    etree.strip_tags(root, "{*}ruby", "{*}rubyBase")
    for properties in reversed([*root.iter("{*}rPr", "{*}pPr", "{*}tcPr", "{*}trPr")]):
        if not len(properties):
            properties.getparent().remove(properties)
    return root


def _lines(blocks: list[Any]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is a table's row. Word keeps bullets and ranks out of the text."""
    for block in blocks:
        if isinstance(block, documents.Table):
            yield from _table_lines(block)
        elif isinstance(block, documents.Paragraph):
            style, text = (block.style_name or "").lower(), _text(block).rstrip("\n")
            if style.startswith(("heading", "title")):
                text = "# " + text.replace("\n", " ")
            elif block.numbering or style.startswith("list"):
                text = f"• {text}"
            yield from ((line, False) for line in text.split("\n"))


def _table_lines(table: Any) -> Iterator[tuple[str, bool]]:
    rows = list(_unmerged(table))
    width = max((len(row) - row.count(None) for row in rows), default=0)
    for row in rows:
        cells = [cell for cell in row if cell]
        stacks = [_text(cell).strip().split("\n") for cell in cells[:2]]
        if len(cells) == 2 and len(stacks[0]) == len(stacks[1]) > 2 and are_two_kinds(*stacks):
            yield from (("\t".join(pair), True) for pair in zip(*stacks, strict=True))
        elif len(cells) == 1 or _is_page_layout(cells, is_only_row=len(rows) == 1):
            yield from _lines([block for cell in cells for block in cell.children])
        else:
            # Rows whose borders do not line up span the grid differently, but lack no cell.
            placed = cells if len(cells) == width else row
            yield "\t".join(" ".join(_text(cell).split()) for cell in placed), True


def _unmerged(table: Any) -> Iterator[list[Any]]:
    """The grid. A cell is repeated in the rows that it spans, and is None in further columns."""
    above: dict[int, tuple[Any, int]] = {}  # By column: a cell, and the last row that it fills.
    rows = (row for row in table.children if isinstance(row, documents.TableRow))
    for number, row in enumerate(rows):
        own = (cell for cell in row.children if isinstance(cell, documents.TableCell))
        grid: list[Any] = []
        while len(grid) < MOST_COLUMNS:
            cell, last = above.get(len(grid), (None, -1))
            if last < number:
                if not (cell := next(own, None)):
                    break
                above[len(grid)] = cell, number + cell.rowspan - 1
            grid += [cell, *[None] * (min(cell.colspan, MOST_COLUMNS) - 1)]
        yield grid


def _is_page_layout(cells: list[Any], *, is_only_row: bool) -> bool:
    """Whether cells hold whole lists, rather than a word and what goes with it."""
    filled = [text for cell in cells if (text := _text(cell).strip())]
    inner = [each for cell in cells for each in cell.children if isinstance(each, documents.Table)]
    if inner and (len(filled) == 1 or any(len(each.children) > 1 for each in inner)):
        return len(filled) == 1 or any(len(each.children[0].children) > 1 for each in inner)
    return is_only_row and all("\n" in text for text in filled)


def _text(element: Any) -> str:
    if isinstance(element, documents.Text):
        return str(element.value)
    is_crossed_out = getattr(element, "is_strikethrough", False)
    inside = "" if is_crossed_out else "".join(map(_text, getattr(element, "children", ())))
    end = "\n" * isinstance(element, documents.Paragraph)
    return _SPACING.get(type(element), inside + end)
