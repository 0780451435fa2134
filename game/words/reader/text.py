"""From typed or exported text to a table."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from msgspec.structs import replace

from game.words.reader import long_clues, run_ons, separators
from game.words.reader.cells import split_line, split_rows, unquoted
from game.words.reader.doubts import SPLIT_WRONGLY
from game.words.reader.grammar import split_at_label
from game.words.reader.headings import is_title, without_markers
from game.words.reader.model import LONGEST_LINE, MOST_COLUMNS, SAMPLE, Reading, Row, Table, most
from game.words.reader.separators import DELIMITERS, LIST, NONE, PIPE, SPACES, TAB, Separator

_DIRECTIVE = re.compile(
    r"(?i)sep=(.)[,;\s]*$|#(separator|html|tags|columns|deck|notetype|if matches"
    r"|(?:guid|notetype|deck|tags) column):(.*)"
)
_MOST_DIRECTIVES = 12
# Empty rows, and the rules that Markdown and typists draw under headings.
_FILLER = " \t\n,;|-=+:_─━│┼>"
_TABLE_RULE = re.compile(r"[ |:]*+-[ :-]*+[|+][ |:+-]*+\s*")
# Markdown's bold may close on either side of the separator: `**cat**: x`, `**cat:** x`.
_BOLD_WORD = re.compile(r"^([\W\d]{0,8}?)(\*\*|\*(?=\w+:))([^*]{1,80})\2")
_CODE_FENCE = "```"  # Chat assistants put their lists between two of these.
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")  # In text copied from a terminal.


def lines_of(text: str) -> Iterator[Row]:
    text, in_table = _COLOUR_CODE.sub("", text).replace("\xa0", " "), False
    # Between tabs and line feeds, these are Word's and Excel's breaks inside a cell.
    text = re.sub("[\v\f\x85\u2028\u2029]", " " if "\t" in text and "\n" in text else "\n", text)
    raw = pairwise(chain(io.StringIO(text, newline=None), [""]))
    for number, (line, below) in enumerate(raw, start=1):
        ruled = "|" in line and bool(line.strip(_FILLER) and _TABLE_RULE.fullmatch(below))
        in_table = ruled or (in_table and "|" in line)
        if line.strip(_FILLER) and not line.startswith(_CODE_FENCE):
            line = _BOLD_WORD.sub(r"\1\3", line) if "*" in line else line
            yield Row(number, line.rstrip("\n"), ruled=ruled, in_table=in_table)


def read_lines(whole: list[Row], reading: Reading) -> Table:
    asked, (directives, whole) = reading.asked, _take_directives(whole)
    declared = directives.pop("separator", None)
    is_open = not (asked.separator or declared)
    if not declared and asked.separator not in (LIST.name, NONE.name):
        whole = run_ons.unfold_pairs(whole)
    lines = _markers_apart(whole := _unwrapped(whole))
    texts = [line.text for line in lines[:SAMPLE]]
    separator = separators.choose_separator(texts, asked.separator, declared)
    reading.chosen.separator = separator.name

    if (is_open or separator is separators.LINES) and (cards := long_clues.cards(lines, reading)):
        return Table(cards)
    if is_open and separator is not TAB and most(map(split_at_label, texts)):
        return Table([replace(row, cells=split_at_label(row.text) or [row.text]) for row in lines])
    rows = list(split_rows(lines, separator))
    if separator not in separators.TYPED and (weeks := run_ons.unfold_columns(rows, reading)):
        return Table(weeks)
    if separator is TAB and not (declared or directives or any(row.in_table for row in rows)):
        _close_up_tabs(rows)
    may_be_a_list = is_open and not (asked.word_column or asked.clue_column or asked.heading)
    if separator.name == LIST.name or (may_be_a_list and run_ons.is_plain_list(rows, separator)):
        return Table(run_ons.each_word(whole, LIST if is_open else separator, reading))
    are_split = [len(row.filled()) > 1 for row in rows[:SAMPLE] if not is_title(row.text)]
    if is_open and any(are_split) and not most(are_split, 0.49):
        reading.doubt(SPLIT_WRONGLY, "separator")
    rows = long_clues.join_wrapped(rows, separator, reading)
    width = MOST_COLUMNS if directives else _width(rows[:SAMPLE], separator)
    return Table(rows, _anki_fields(directives, separator), width)


def _take_directives(lines: list[Row]) -> tuple[dict[str, str], list[Row]]:
    """What Anki's `#key:value` lines or Excel's `sep=;` say at the top, and the other lines."""
    directives, rest = {}, []
    for line in lines[:_MOST_DIRECTIVES]:
        if found := _DIRECTIVE.match(line.text[:LONGEST_LINE].replace('"', "")):  # Excel adds them.
            value = found[1] or found[3]
            directives[(found[2] or "separator").lower()] = value.strip() or value
        else:
            rest.append(line)
    return directives, rest + lines[_MOST_DIRECTIVES:]


def _anki_fields(directives: dict[str, str], separator: Separator) -> list[str]:
    """The names in `#columns:`, and those of Anki's own columns, such as `#deck column:1`."""
    listed = split_line(Row(0, directives.get("columns", "")), separator).cells
    names = dict(enumerate(listed, start=1)) if "columns" in directives else {}
    for key, value in directives.items():
        if key.endswith(" column") and re.fullmatch("[0-9]{1,2}", value):
            names[int(value)] = key.removesuffix(" column")
    return [names.get(number, "") for number in range(1, max(names, default=0) + 1)]


def _unwrapped(lines: list[Row]) -> list[Row]:
    """A spreadsheet with `word, clue` typed into one column saves each line inside quotes."""
    texts = [line.text[:LONGEST_LINE] for line in lines[:SAMPLE]]
    if most(unquoted(text) != text for text in texts) and separators.guess(texts) not in DELIMITERS:
        return [Row(line.line, unquoted(line.text[:LONGEST_LINE])) for line in lines]
    return lines


def _markers_apart(lines: Sequence[Row]) -> list[Row]:
    texts = [line.text[:LONGEST_LINE] for line in lines]
    return [
        replace(line, text=bare, marker=text.removesuffix(bare))
        for line, text, bare in zip(lines, texts, without_markers(texts), strict=True)
    ]


def _close_up_tabs(rows: Sequence[Row]) -> None:
    """A typist presses Tab until the columns line up. A spreadsheet's tabs each mark a cell."""
    fullest = max((len(row.filled()) for row in rows[:SAMPLE]), default=0)
    full = [row for row in rows[:SAMPLE] if len(row.filled()) == fullest]
    widths = {len(row.cells) for row in full}
    if len(widths) > 1 and len({row.text.strip().count("\t") for row in full}) > 1:
        for row in rows:
            row.cells = [row.cells[0], *filter(str.strip, row.cells[1:])]


def _width(rows: Sequence[Row], separator: Separator) -> int:
    """A spreadsheet gives every row as many cells; commas in clues vary, and have a space after."""
    if separator in (TAB, PIPE):
        return MOST_COLUMNS
    split = [row.cells for row in rows if row.cells[1:] and separator in (*DELIMITERS, SPACES)]
    is_even = len(split) > 1 and len(set(map(len, split))) == 1
    return len(split[0]) if is_even and not any(cells[-1][:1] == " " for cells in split) else 0
