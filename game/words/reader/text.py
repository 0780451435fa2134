"""From typed or exported text to a table."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from game.phrases import Phrase, counted, phrase
from game.words.reader import long_clues, run_ons
from game.words.reader.cells import close_up_tabs, split_line, split_rows, unquoted
from game.words.reader.grammar import split_at_label
from game.words.reader.headings import is_title, without_markers
from game.words.reader.markup import with_entities_guarded
from game.words.reader.model import (
    LONGEST_LINE,
    SAMPLE,
    Choices,
    Line,
    Reading,
    Row,
    Table,
    most,
    within_limit,
)
from game.words.reader.separators import (
    DELIMITERS,
    LINES,
    LIST,
    NONE,
    OTHER,
    PIPE,
    TAB,
    Separator,
    guess_separator,
    named_separator,
    separator_for,
)

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_ANKI_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|(?:guid|notetype|deck|tags) column)"
    r":(.*)",
    re.IGNORECASE,
)
_MOST_DIRECTIVES = 12
# Empty rows, and the rules that Markdown and typists draw under headings.
_FILLER = " \t\n,;|-=+:_─━│┼>"
_TABLE_RULE = re.compile(r"[ |:]*+-[ :-]*+[|+][ |:+-]*+\s*")
_BOLD_WORD = re.compile(r"([\W\d]{0,8}?)\*\*([^*]{1,80})\*\*")
_CODE_FENCE = "```"  # Chat assistants put their lists between two of these.
_LINE_ENDS = "\v\f\x85\u2028\u2029"


def read_lines(lines: list[Line], asked: Choices, reading: Reading) -> Table:
    directives, lines = _take_directives(lines)
    declared = directives.get("separator")
    is_open = not (asked.separator or declared)
    is_one_line = 0 < len(lines) < 4 and all(line.text.startswith("# ") for line in lines[:-1])
    if is_one_line and not declared and asked.separator not in (LIST.name, NONE.name):
        lines = [*lines[:-1], *run_ons.unfold_pairs(lines[-1])]
    whole = _unwrapped(list(run_ons.unfold_sections(lines)))
    lines = [line._replace(text=line.text[:LONGEST_LINE]) for line in whole]
    bare = without_markers([line.text for line in lines])
    separator = _choose_separator(bare[:SAMPLE], asked.separator, declared)
    reading.chosen.separator = separator.name

    if (is_open or separator is LINES) and (
        rows := long_clues.cards(lines, bare, asked_for=not is_open)
    ):
        reading.chosen.separator = LINES.name
        reading.remark(
            phrase("The line under each word was taken for its clue."), "separator", unsure=is_open
        )
        return Table(rows)
    if is_open and separator is not TAB and most(map(split_at_label, bare[:SAMPLE])):
        return Table([_split_at_label(line, text) for line, text in zip(lines, bare, strict=True)])
    rows = list(split_rows(lines, bare, separator))
    if separator is TAB and not any(line.in_table for line in lines) and not directives:
        close_up_tabs(rows)
    wants_columns = asked.word_column or asked.clue_column or asked.heading
    if separator is LIST or (
        is_open and not wants_columns and run_ons.is_plain_list(rows, separator)
    ):
        return _word_list(whole, reading, unsure=is_open)
    if separator.described and any(len(row.filled()) > 1 for row in rows):
        said = phrase(
            "On each line, {separator} was taken to separate a word from its clue. "
            "If it does not, choose another separator.",
            separator=separator.described
            if separator.name == OTHER
            else Phrase(separator.described),
        )
        is_split = most(row.cells[1:] for row in rows[:SAMPLE] if not is_title(row.text))
        reading.remark(said, "separator", unsure=is_open and not is_split)
    rows = _with_clues_whole(rows, separator, asked, reading)
    return Table(
        rows,
        field_names=_anki_fields(directives, separator),
        clues_run_on=separator not in (TAB, PIPE) and not directives.keys() - {"separator"},
        width=_width(rows[:SAMPLE]) if separator in DELIMITERS else 0,
    )


def lines_of(text: str) -> Iterator[Line]:
    text, in_table = with_entities_guarded(text).replace("\xa0", " "), False
    for line_end in _LINE_ENDS:
        # Between tabs and line feeds, these are Word's and Excel's breaks inside a cell.
        text = text.replace(line_end, " " if "\t" in text and "\n" in text else "\n")
    raw = pairwise(chain(io.StringIO(text, newline=None), [""]))
    for number, (line, below) in enumerate(raw, start=1):
        ruled = "|" in line and bool(line.strip(_FILLER) and _TABLE_RULE.fullmatch(below))
        in_table = ruled or (in_table and "|" in line)
        if line.strip(_FILLER) and not line.startswith(_CODE_FENCE):
            yield Line(number, _without_bold(line.rstrip("\n")), ruled, in_table)


def _take_directives(lines: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """What Anki's `#key:value` lines or Excel's `sep=;` say at the top, and the lines after."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0].text[:SAMPLE])):
        return {"separator": hint[1]}, lines[1:]
    directives, rest = {}, []
    for line in lines[:_MOST_DIRECTIVES]:
        if found := _ANKI_DIRECTIVE.match(line.text.replace('"', "")):  # Excel may add quotes.
            directives[found[1].lower()] = found[2].strip() or found[2]
        else:
            rest.append(line)
    return directives, rest + lines[_MOST_DIRECTIVES:]


def _anki_fields(directives: dict[str, str], separator: Separator) -> list[str]:
    """The names in `#columns:`, and those of Anki's own columns, such as `#deck column:1`."""
    listed = split_line(Line(0, directives.get("columns", "")[:LONGEST_LINE]), separator).cells
    names = dict(enumerate(listed, start=1)) if "columns" in directives else {}
    for key, value in directives.items():
        if key.endswith(" column") and re.fullmatch("[0-9]{1,2}", value):
            names[int(value)] = key.removesuffix(" column")
    return [names.get(number, "") for number in range(1, max(names, default=0) + 1)]


def _without_bold(text: str) -> str:
    """Markdown's bold may close on either side of the separator: `**cat**: x`, `**cat:** x`."""
    found = _BOLD_WORD.match(text)
    return found[1] + found[2] + text[found.end() :] if found else text


def _choose_separator(texts: Sequence[str], name: str | None, declared: str | None) -> Separator:
    """The one asked for, or else the file's own unless it was saved again with another."""
    if name:
        return named_separator(name, texts)
    if declared and any(map((own := separator_for(declared[:20])).pattern.search, texts)):
        return own
    return guess_separator([text for text in texts if not is_title(text)] or texts)


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A spreadsheet with `word, clue` typed into one column saves each line inside quotes."""
    texts = [line.text[:LONGEST_LINE] for line in lines[:SAMPLE]]
    if not most(unquoted(text) != text for text in texts) or guess_separator(texts) in DELIMITERS:
        return lines
    return [Line(line.number, unquoted(line.text[:LONGEST_LINE])) for line in lines]


def _width(rows: Sequence[Row]) -> int:
    """A spreadsheet gives every row as many cells; commas in clues vary, and have a space after."""
    split = [row.cells for row in rows if len(row.cells) > 1]
    if len(split) < 2 or any(cells[-1].startswith(" ") for cells in split):
        return 0
    return len(split[0]) if all(len(cells) == len(split[0]) for cells in split) else 0


def _split_at_label(line: Line, text: str) -> Row:
    return Row(
        line.number, text, list(split_at_label(text) or [text]), marker=line.text.removesuffix(text)
    )


def _word_list(lines: Sequence[Line], reading: Reading, *, unsure: bool) -> Table:
    reading.chosen.separator = LIST.name
    said = phrase(
        "Every item was taken for a word of its own. "
        "If these are words with clues, choose the separator between them."
    )
    reading.remark(said, "separator", unsure=unsure and len(lines) > 1)
    return Table(within_limit(run_ons.each_word(lines)))


def _with_clues_whole(
    rows: list[Row], separator: Separator, asked: Choices, reading: Reading
) -> list[Row]:
    loose = len(rows) - len(all_joined := long_clues.join_wrapped(rows, separator, every=True))
    if not loose:
        return rows
    if asked.wrapped is not None:
        reading.chosen.wrapped = asked.wrapped
        return all_joined if asked.wrapped else rows
    joined = long_clues.join_wrapped(rows, separator, every=False)
    is_doubtful = len(joined) > len(all_joined)
    if separator is TAB and len(rows) - len(joined) >= loose / 2:
        joined = all_joined  # This list has clues of several lines, so the short ones are too.
    reading.chosen.wrapped = len(joined) == len(all_joined)
    if reading.chosen.wrapped:
        said = counted(
            "{count} line without a separator was joined to the clue above it.",
            "{count} lines without a separator were joined to the clues above them.",
            loose,
        )
        reading.remark(said, "wrapped", unsure=is_doubtful)
    elif separator is TAB or len(joined) < len(rows):
        said = phrase("Some lines have no separator, and were taken for words without a clue.")
        reading.remark(said, "wrapped", unsure=True)
    return joined
