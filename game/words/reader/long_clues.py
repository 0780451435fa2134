"""Lists whose clues stand on the lines under their words, or run over several lines."""

import re
from collections.abc import Sequence
from itertools import compress, count, pairwise

from msgspec.structs import replace

from game.phrases import phrase
from game.words.reader.examples import ends_a_sentence
from game.words.reader.headings import is_title
from game.words.reader.model import LONGEST_LINE, SAMPLE, Reading, Row, is_term, most
from game.words.reader.separators import LINES, NONE, TYPED, Separator, guess

_QUOTED = re.compile(r"\s*+(?:>|: )")  # Markdown's quotation, and its definition.
_LABEL = re.compile(r"^\w{1,20}: (?=\S)")  # `Q: ` and `A: `
_WORD_LIST = re.compile(r"(?: ?[^, ]++(?: [^, ]++)?(?:,|$)){3,}")
_EXAMPLE = re.compile(r"\s*+Example: \S++ ")


def cards(lines: Sequence[Row], reading: Reading) -> list[Row]:
    """Rows for a list whose clues stand on the lines under their words, if it is one."""
    is_asked, sample = reading.asked.separator == LINES.name, lines[:SAMPLE]
    if is_asked and most((_LABEL.match(line.text) for line in sample), 0.7):
        lines = [replace(line, text=_LABEL.sub("", line.text)) for line in lines]
    if not is_asked and (any("\t" in x.text.strip() for x in sample) or not _under_words(sample)):
        return []
    reading.chosen.separator = LINES.name
    said = phrase("The line under each word was taken for its clue.")
    reading.remark(said, "separator", unsure=not is_asked)
    return _card_rows(lines, _under_words(lines) or _every_other(lines))


def _under_words(lines: Sequence[Row]) -> list[bool]:
    """Which lines belong to the word above, by the first layout that makes cards of them."""
    texts = [line.marker + line.text for line in lines]
    explains = [line.text.count(" ") > 1 and ends_a_sentence(line.text) for line in lines]
    is_quoted = any(map(_QUOTED.match, texts[1:SAMPLE])) and not _QUOTED.match(texts[0])
    quoted = [is_quoted and (explains[at] or bool(_QUOTED.match(x))) for at, x in enumerate(texts)]
    indented = [text.startswith((" ", "\t")) for text in texts]
    in_block = [False, *(b.line == a.line + 1 and not is_title(a.text) for a, b in pairwise(lines))]
    unmarked = [False, *(bool(a.marker) and not b.marker for a, b in pairwise(lines))]
    for under in (quoted, indented, in_block, explains, unmarked, in_turn := _every_other(lines)):
        # Short lines under another, two or more at a time, are a group of words with its name.
        in_ones = under is not in_turn and sum(under) > 2 and not any(map(all, pairwise(under)))
        spaces, share = (2, 0.8) if under is in_turn else (1, 0.5)
        are_long = most((x.text.strip().count(" ") > spaces for x in compress(lines, under)), share)
        if (under is quoted or in_ones or are_long) and _are_cards(_card_rows(lines, under)):
            return under
    return []


def _every_other(lines: Sequence[Row]) -> list[bool]:
    in_turn = count()
    return [not is_title(line.text) and next(in_turn) % 2 == 1 for line in lines]


def _card_rows(lines: Sequence[Row], under: Sequence[bool]) -> list[Row]:
    """In a glossary, each word is a Markdown heading."""
    is_glossary = sum(line.text.startswith("#") for line in lines) > 0.7 * under.count(False)
    rows: list[Row] = []
    for line, is_under in zip(lines, under, strict=True):
        follows_a_word = rows and (is_glossary or not rows[-1].text.startswith("#"))
        if not (is_under and follows_a_word) or line.text.startswith("#"):
            rows.append(replace(line, cells=[line.text, ""]))
            continue
        word, clue = rows[-1].cells
        is_another_example = clue and (ends_a_sentence(clue) or line.text[:1].isupper())
        if not is_another_example:
            word = rows[-1].text = word.lstrip("# ")
            rows[-1].cells = [word, f"{clue} {line.text.lstrip('>: ')}"[:LONGEST_LINE].strip()]
    return rows


def _are_cards(rows: Sequence[Row]) -> bool:
    found = [row.cells for row in rows if not is_title(row.text)]
    words, clues = [word for word, _ in found], [clue for _, clue in found if clue]
    return (
        len(clues) >= max(2, 0.6 * len(found))
        and most(map(is_term, words), 0.79)
        and not most(map(_WORD_LIST.fullmatch, clues))
        and guess(words) is NONE
        and not most((any(each.pattern.search(clue) for each in TYPED) for clue in clues), 0.7)
    )


def join_wrapped(rows: list[Row], separator: Separator, reading: Reading) -> list[Row]:
    """Quizlet exports a definition of two lines as it is, so its second line has no separator."""
    joined, loose = rows[:1], list[object]()
    for previous, row in pairwise(rows):
        above, more = joined[-1], f" {row.marker}{row.text}"
        is_split = separator.pattern.search(row.text) or (separator in TYPED and row.cells[1:])
        is_example = _EXAMPLE.match(row.text)
        if (is_split and not is_example) or is_title(row.text) or len(above.filled()) < 2:
            joined.append(row)
            continue
        # A short line could as well be a word that has no clue, and one after a gap a title.
        is_long = len(row.cells[0].split()) > 2 or is_example
        is_unlike_a_word = is_long or row.text[:1] == "(" or (row.marker and not above.marker)
        loose.append(is_unlike_a_word and row.line == previous.line + 1)
        cells = [*above.cells[:-1], (above.cells[-1] + more)[:LONGEST_LINE]]
        joined[-1] = replace(above, text=(above.text + more)[:LONGEST_LINE], cells=cells)
    is_wrapped = bool(loose) and reading.choose("wrapped", most(loose, 0.49))
    return joined if is_wrapped else rows
