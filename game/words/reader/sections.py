"""The rows of a list that are no words, and the units that its titles part it into."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from game.phrases import phrase
from game.words.reader.candidates import Candidate
from game.words.reader.headings import Role, is_numbered, is_section, is_title
from game.words.reader.layout import Layout
from game.words.reader.markup import unguarded
from game.words.reader.model import SAMPLE, Reading, Row, Section, UnreadableError, excerpt, most

_TITLE = phrase("It looks like a title.")
_HEADING = phrase("It looks like a column heading.")
_TOTAL = phrase("It looks like a total.")
_SUMS_UP = re.compile(r"(?i)(?:grand |sub)?(?:total[es]?|sum|summe|gesamt|итого|average)\b.{0,12}")
_AMOUNT = re.compile(r"[\d.,% ]*(?:words)?")
_WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]0+)?")  # A spreadsheet may write week 1 as 1.0.
_MOST_SECTIONS = 200


def mark_titles(found: Sequence[Candidate], heading: Row | None) -> None:
    """Long lists repeat their headings, and have a title over each section."""
    is_above = heading is not None
    for each in found:
        row = each.row
        is_above = is_above and row is not heading
        if row.ruled or row is heading or (heading and each.clue and row.cells == heading.cells):
            each.not_a_word = _HEADING
        elif _SUMS_UP.fullmatch(each.word) and _AMOUNT.fullmatch(each.clue):
            each.not_a_word = _TOTAL if re.search(r"\d", row.text) else None
        elif is_above or (_says_it_is_a_title(each) and not (row.marker or each.is_cloze)):
            each.not_a_word = _TITLE
    _mark_odd_lines(found, is_at_top=not heading)
    first, *others = found[:SAMPLE]
    is_only_title = is_title(first.word) and not any(is_title(each.word) for each in others)
    if others and is_only_title and not (first.not_a_word or first.row.marker):
        first.not_a_word = _TITLE  # `Spelling list: Space` was parted like a word and its clue.
    initials = [a for a, b in pairwise(found) if not a.clue and a.word == b.word[:1].upper() != ""]
    if any(letter.word not in "AIO" for letter in initials):  # A glossary's A, B, C.
        for letter in initials:
            letter.not_a_word = _HEADING


def _says_it_is_a_title(each: Candidate) -> bool:
    if each.word and each.clue.strip("_") and not each.row.text.startswith("# "):
        return is_section(each.word)
    return is_title(each.row.text.strip(",;\t"))


def _mark_odd_lines(found: Sequence[Candidate], *, is_at_top: bool) -> None:
    """A bare line is a title if it differs from the list in three ways, or in two at its top."""

    def is_odd(each: Candidate) -> bool:
        return not (each.clue or each.row.marker or each.is_cloze) and each.word[:1].isupper()

    sample = [each for each in found[:SAMPLE] if not each.not_a_word]
    usual = [each for each in sample if not is_odd(each)]
    usual = usual if len(usual) >= max(2, len(sample) / 2) else []
    signs = 2 * most((each.row.marker for each in usual), 0.7)
    signs += most((each.clue for each in usual), 0.7)
    signs += most(each.word[:1].isalpha() and not each.word[0].isupper() for each in usual)
    gaps = [b.row.line > a.row.line + 1 for a, b in pairwise(found)]
    gaps = [False] * len(gaps) if most(gaps[1:], 0.49) else gaps
    around = pairwise([False, *gaps, False])
    # Nothing is below the last line, so it stands in for that itself.
    for each, below, (before, after) in zip(found, [*found[1:], found[-1]], around, strict=True):
        if each.not_a_word:
            continue
        is_apart = after or bool(below.not_a_word)
        heads_list = signs + is_apart > 1 or each.word.endswith((" Words", " Terms"))
        is_at_top = is_at_top and is_odd(each) and heads_list and below is not each
        opens_group = (before or below.row.marker == ",") and signs + before > 2
        if is_at_top or (opens_group and is_odd(each)):
            each.not_a_word = _TITLE


def in_sections(found: list[Candidate], layout: Layout, reading: Reading) -> list[Candidate]:
    """Those of the sections asked for."""
    _name_units(found, layout)
    counts, asked = Counter(x.unit for x in found if not x.not_a_word), reading.asked.sections
    if 1 < len(counts) <= _MOST_SECTIONS:
        reading.sections = [Section(*section) for section in counts.items()]
        reading.chosen.sections = asked or tuple(range(1, len(counts) + 1))
    if asked and (last := max(asked)) > len(counts):
        raise UnreadableError(phrase("There is no section {number}.", number=last), "sections")
    unwanted = {title for at, title in enumerate(counts, start=1) if asked and at not in asked}
    return [each for each in found if each.not_a_word or each.unit not in unwanted]


def _name_units(found: Sequence[Candidate], layout: Layout) -> None:
    """A unit is named in a column, or by the run of titles above its words."""
    column, unit, outer, run = layout.beside.get(Role.SECTION), "", "", list[str]()
    uses = Counter(_title_of(each.row) for each in found if each.not_a_word is _TITLE)
    for each in found:
        if each.not_a_word is _TITLE:
            run.append(_title_of(each.row))
        if each.not_a_word:
            continue
        if run:
            *earlier, unit = run
            outer = [outer, *earlier, *filter(is_numbered, earlier)][-1]
            if uses[unit] > 1 and outer:
                unit = excerpt(f"{outer}: {unit}")  # Every lesson has its `Nouns`.
            elif earlier and is_numbered(outer) and not is_numbered(unit):
                unit = outer  # What stands under `Week 1` only says what to do.
            run = []
        if column is not None and (named := excerpt(unguarded(each.row.cell(column)))):
            number = _WHOLE_NUMBER.fullmatch(named)
            unit = excerpt(f"{layout.columns[column].name} {number[1]}") if number else named
        each.unit = unit


def _title_of(row: Row) -> str:
    return excerpt(row.text).strip("#*/:,; ")
