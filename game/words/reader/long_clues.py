"""Lists whose clues stand on the lines under their words, or run over several lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise

from msgspec.structs import replace

from game.words.entries import LONGEST_CLUE
from game.words.reader.headings import is_title
from game.words.reader.model import (
    LONGEST_LINE,
    MOST_WORDS_IN_A_TERM,
    SAMPLE,
    Line,
    Row,
    most,
)
from game.words.reader.separators import (
    NONE,
    TAB,
    TYPED,
    Separator,
    guess_separator,
)

_UNDER_A_WORD = re.compile(r"\s*+(?:>|: )")  # Markdown's quotation, and its definition.
_SENTENCE_END = re.compile(r"[.?!。？！][\"”»]?\s*$")
_LEFT_OPEN = re.compile(r"(?:[,;:]|\b(?:an?|the|of|to|in|by|and|or|that|which|with|for))\s*$")
_GOES_ON = re.compile(
    r"\s*(?:[(\[\"“]|(?:and|or|of|that|which|with|from|in|by) "
    r"|(?i:e\.g\.|ex\.|(?:ex|example|syn|synonyms?|antonyms?|note):))"
)


def cards(lines: Sequence[Line], bare: Sequence[str], *, asked_for: bool) -> list[Row] | None:
    """Rows for a list whose clues stand on the lines under their words, if it is one."""
    quoted = [bool(_UNDER_A_WORD.match(line.text)) for line in lines]
    explains = [
        is_quoted or (len(text.split()) > 2 and bool(_SENTENCE_END.search(text[-9:])))
        for text, is_quoted in zip(bare, quoted, strict=True)
    ]
    bare = _without_heading_marks(bare, explains)
    texts = [text for text in bare[:SAMPLE] if not is_title(text)]
    if any(quoted) and most((not is_quoted for is_quoted in quoted), 0.2):
        rows = _card_rows(lines, bare, quoted)
        if _are_cards(rows[:SAMPLE], fewest=1):
            return rows
    if not asked_for and (len(texts) < 4 or any("\t" in text.strip() for text in texts)):
        return None
    for under in (*_ways_to_stand_under(lines, bare), explains):
        if _are_cards(_card_rows(lines[:SAMPLE], bare, under)):
            return _card_rows(lines, bare, under)
    lengths = [len(text.split()) for text in texts]
    turns = zip(lengths[::2], lengths[1::2], strict=False)
    alternates = most((term <= MOST_WORDS_IN_A_TERM < clue for term, clue in turns), 0.8)
    if not (asked_for or alternates):
        return None
    in_turn = count()
    under = [not is_title(text) and next(in_turn) % 2 == 1 for text in bare]
    if asked_for or _are_cards(_card_rows(lines[:SAMPLE], bare, under)):
        return _card_rows(lines, bare, under)
    return None


def _ways_to_stand_under(lines: Sequence[Line], bare: Sequence[str]) -> Iterator[list[bool]]:
    """For each way, which lines belong to the word above: by indentation, or by blank lines."""
    indented = [line.text.startswith((" ", "\t")) for line in lines]
    in_block = [
        False,
        *(b.number == a.number + 1 and not is_title(a.text) for a, b in pairwise(lines)),
    ]
    for under in (indented, in_block):
        # Short lines under another, two or more at a time, are a group of words with its name.
        in_ones = not any(map(all, pairwise(under[:SAMPLE])))
        below = compress(bare[:SAMPLE], under)
        if (in_ones and sum(under) > 2) or most(len(text.split()) > 2 for text in below):
            yield under


def _without_heading_marks(bare: Sequence[str], explains: Sequence[bool]) -> Sequence[str]:
    """In a glossary, each word is a Markdown heading, with nothing under it but its meaning."""
    others = [at for at, text in enumerate(bare[:SAMPLE]) if not text.startswith("#")]
    is_glossary = most((explains[at] for at in others), 0.9)
    if not is_glossary or guess_separator([bare[at] for at in others]) in (TAB, *TYPED):
        return bare
    return [
        text.lstrip("# ") if explained else text
        for text, explained in zip(bare, [*explains[1:], False], strict=True)
    ]


def _card_rows(lines: Sequence[Line], bare: Sequence[str], under: Sequence[bool]) -> list[Row]:
    rows: list[Row] = []
    for line, text, is_under in zip(lines, bare, under, strict=False):
        if not (is_under and rows) or text.startswith("#"):
            rows.append(Row(line.number, text, [text, ""], marker=line.text.removesuffix(text)))
            continue
        clue = rows[-1].cells[1]
        is_another_example = _SENTENCE_END.search(clue[-9:]) or (clue and text[:1].isupper())
        if not is_another_example:
            rows[-1].cells[1] = f"{clue} {text.lstrip('>: ')}"[:LONGEST_LINE].strip()
    return rows


def _are_cards(rows: Sequence[Row], fewest: int = 2) -> bool:
    found = [row.cells for row in rows if not is_title(row.text)]
    words = [word for word, _ in found]
    return (
        sum(bool(clue) for _, clue in found) >= max(fewest, 0.6 * len(found))
        and most((len(word.split()) <= MOST_WORDS_IN_A_TERM for word in words), 0.79)
        and not most(_is_word_list(clue) for _, clue in found)
        and guess_separator(words) is NONE
    )


def _is_word_list(text: str) -> bool:
    items = text.split(",")
    return len(items) > 2 and all(len(item.split()) < 3 for item in items)


def join_wrapped(rows: Sequence[Row], separator: Separator, *, every: bool) -> list[Row]:
    """Quizlet exports a definition of two lines as it is, so its second line has no separator."""
    numbered = most(row.marker for row in rows[:SAMPLE] if len(row.cells) > 1)
    joined: list[Row] = []
    previous = 0
    for row in rows:
        above = joined[-1] if joined and len(joined[-1].filled()) > 1 else None
        is_loose = not separator.pattern.search(row.text) and not is_title(row.text)
        follows = row.line == previous + 1 and not (numbered and row.marker)
        if above and is_loose and (every or (follows and _goes_on(above, row, separator))):
            text, clue = (
                f"{so_far} {row.marker}{row.text}"[:LONGEST_LINE]
                for so_far in (above.text, above.cells[-1])
            )
            joined[-1] = replace(above, text=text, cells=[*above.cells[:-1], clue])
        else:
            joined.append(row)
        previous = row.line
    return joined


def _goes_on(above: Row, row: Row, separator: Separator) -> bool:
    """A short line could as well be a word that has no clue, and is left as one."""
    if len(above.cells[-1]) + len(row.text) >= LONGEST_CLUE:
        return False
    if row.marker or _GOES_ON.match(row.text) or _LEFT_OPEN.search(above.cells[-1][-20:]):
        return True
    fewest = MOST_WORDS_IN_A_TERM + (separator is not TAB)
    return len(row.cells[0].split()) >= fewest
