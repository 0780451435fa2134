"""Lists whose clues stand on the lines under their words, or run over several lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise

from msgspec.structs import replace

from game.phrases import counted, phrase
from game.words.entries import LONGEST_CLUE
from game.words.reader.examples import ends_a_sentence
from game.words.reader.headings import is_title
from game.words.reader.model import LONGEST_LINE, SAMPLE, Reading, Row, is_term, most
from game.words.reader.separators import LINES, NONE, TAB, TYPED, Separator, guess

_UNDER_A_WORD = re.compile(r"\s*+(?:>|: )")  # Markdown's quotation, and its definition.
_WORD_LIST = re.compile(r"(?: ?[^, ]++(?: [^, ]++)?(?:,|$)){3,}")
_LEFT_OPEN = re.compile(r"(?:[,;:]|\b(?:an?|the|of|to|in|by|and|or|that|which|with|for))\s*$")
_GOES_ON = re.compile(
    r"\s*(?:[(\[\"“]|(?:and|or|of|that|which|with|from|in|by) "
    r"|(?i:e\.g\.|ex\.|(?:ex|example|syn|synonyms?|antonyms?|note):))"
)


def cards(lines: Sequence[Row], reading: Reading) -> list[Row]:
    """Rows for a list whose clues stand on the lines under their words, if it is one."""
    is_asked = reading.asked.separator == LINES.name
    if not is_asked and most(("\t" in line.text.strip() for line in lines[:SAMPLE]), 0):
        return []
    under = _under_words(lines[:SAMPLE]) and _under_words(lines)  # Most lists fail on the first.
    if not (under or is_asked):
        return []
    reading.chosen.separator = LINES.name
    said = phrase("The line under each word was taken for its clue.")
    reading.remark(said, "separator", unsure=not is_asked)
    return _card_rows(lines, under or _every_other(lines))


def _under_words(lines: Sequence[Row]) -> list[bool]:
    ways = _ways_to_stand_under(lines)
    return next((under for under in ways if _are_cards(_card_rows(lines[:SAMPLE], under))), [])


def _ways_to_stand_under(lines: Sequence[Row]) -> Iterator[list[bool]]:
    """For each way that the list may be laid out, which lines belong to the word above."""
    texts = [line.text for line in lines[:SAMPLE]]
    quoted = [bool(_UNDER_A_WORD.match(line.marker + line.text)) for line in lines]
    explains = [line.text.count(" ") > 1 and ends_a_sentence(line.text) for line in lines]
    indented = [(line.marker + line.text).startswith((" ", "\t")) for line in lines]
    in_block = [False, *(b.line == a.line + 1 and not is_title(a.text) for a, b in pairwise(lines))]
    if any(quoted) and not most(quoted, 0.8):
        yield [any(signs) for signs in zip(quoted, explains, strict=True)]
    unmarked = [False, *(bool(a.marker) and not b.marker for a, b in pairwise(lines))]
    for under in (indented, in_block, explains, unmarked):
        # Short lines under another, two or more at a time, are a group of words with its name.
        in_ones = sum(under) > 2 and not any(map(all, pairwise(under[:SAMPLE])))
        if in_ones or most(len(text.split()) > 2 for text in compress(texts, under)):
            yield under
    if most((not is_term(text) for text in compress(texts, _every_other(lines[:SAMPLE]))), 0.8):
        yield _every_other(lines)


def _every_other(lines: Sequence[Row]) -> list[bool]:
    in_turn = count()
    return [not is_title(line.text) and next(in_turn) % 2 == 1 for line in lines]


def _card_rows(lines: Sequence[Row], under: Sequence[bool]) -> list[Row]:
    """In a glossary, each word is a Markdown heading."""
    marked = list(zip(lines, under, strict=False))
    is_glossary = most((line.text[:1] == "#" for line, is_under in marked if not is_under), 0.7)
    rows: list[Row] = []
    for line, is_under in marked:
        follows_a_word = rows and (is_glossary or not rows[-1].text.startswith("#"))
        if not (is_under and follows_a_word) or line.text.startswith("#"):
            rows.append(replace(line, cells=[line.text, ""]))
            continue
        word, clue = rows[-1].cells
        is_another_example = clue and (ends_a_sentence(clue) or line.text[:1].isupper())
        if not is_another_example:
            word = word.lstrip("# ")
            clue = f"{clue} {line.text.lstrip('>: ')}"[:LONGEST_LINE].strip()
            rows[-1] = replace(rows[-1], text=word, cells=[word, clue])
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
    all_joined = _joined(rows, separator, every=True)
    if not (loose := len(rows) - len(all_joined)):
        return rows
    joined = _joined(rows, separator, every=False)
    sure = len(rows) - len(joined)
    # In a list that has clues of several lines, the short lines are parts of clues too.
    is_wrapped = reading.choose("wrapped", sure >= (loose / 2 if separator is TAB else loose))
    if reading.asked.wrapped is not None:
        return all_joined if is_wrapped else rows
    if is_wrapped:
        said = counted(
            "{count} line without a separator was joined to the clue above it.",
            "{count} lines without a separator were joined to the clues above them.",
            loose,
        )
        reading.remark(said, "wrapped", unsure=sure < loose)
    return all_joined if is_wrapped else joined


def _joined(rows: Sequence[Row], separator: Separator, *, every: bool) -> list[Row]:
    numbered = most(row.marker for row in rows[:SAMPLE] if len(row.cells) > 1)
    joined = list(rows[:1])
    for previous, row in pairwise(rows):
        above, more = joined[-1], f" {row.marker}{row.text}"
        is_loose = not (separator.pattern.search(row.text) or is_title(row.text))
        follows = row.line == previous.line + 1 and not (numbered and row.marker)
        goes_on = is_loose and (every or (follows and _goes_on(above.cells[-1], row, separator)))
        if goes_on and len(above.filled()) > 1:
            cells = [*above.cells[:-1], (above.cells[-1] + more)[:LONGEST_LINE]]
            joined[-1] = replace(above, text=(above.text + more)[:LONGEST_LINE], cells=cells)
        else:
            joined.append(row)
    return joined


def _goes_on(clue: str, row: Row, separator: Separator) -> bool:
    """A short line could as well be a word that has no clue, and is left as one."""
    is_long = len(row.cells[0].split()) > (2 if separator is TAB else 3)
    is_unfinished = row.marker or _GOES_ON.match(row.text) or _LEFT_OPEN.search(clue[-20:])
    return len(clue) + len(row.text) < LONGEST_CLUE and bool(is_long or is_unfinished)
