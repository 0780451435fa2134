"""The rows of a list that are no words, and the units that its titles part it into."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from game.phrases import phrase
from game.words.reader.candidates import Candidate
from game.words.reader.headings import Role, is_numbered, is_section, is_title
from game.words.reader.layout import MAY_BE_A_HEADING, Layout
from game.words.reader.markup import unguarded
from game.words.reader.model import SAMPLE, Reading, Row, Section, UnreadableError, excerpt, most
from game.words.reader.traits import differences, traits_of, usual

_TITLE = phrase("It looks like a title.")
_HEADING = phrase("It looks like a column heading.")
_TOTAL = phrase("It looks like a total.")
_SUMS_UP = re.compile(r"(?i)(?:grand |sub)?(?:total[es]?|sum|summe|gesamt|итого|average)\b.{0,12}")
_AMOUNT = re.compile(r"[\d.,% ]*(?:words)?")
_WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]0+)?")  # A spreadsheet may write week 1 as 1.0.
_MOST_SECTIONS = 200
_SIGNS_OF_A_TITLE = 4


def mark_titles(found: Sequence[Candidate], heading: Row | None, reading: Reading) -> None:
    """Long lists repeat their headings, and have a title over each section."""
    is_above = heading is not None
    is_a_title = bool(heading and reading.asked.heading and len(heading.filled()) == 1)
    for each in found:
        row = each.row
        is_above = is_above and row is not heading
        if row.ruled or row is heading or (heading and each.clue and row.cells == heading.cells):
            each.not_a_word = _TITLE if is_a_title else _HEADING
        elif _SUMS_UP.fullmatch(each.word) and _AMOUNT.fullmatch(each.clue):
            each.not_a_word = _TOTAL if re.search(r"\d", row.text) else None
        elif is_above or (_says_it_is_a_title(each) and not (row.marker or each.is_cloze)):
            each.not_a_word = _TITLE
    # Where the teacher says that one line is a title, so are those that we would only doubt.
    _mark_odd_lines(found, reading, _SIGNS_OF_A_TITLE - is_a_title)


def _says_it_is_a_title(each: Candidate) -> bool:
    if each.word and each.clue.strip("_") and not each.row.text.startswith("# "):
        return is_section(each.word) or (each.clue.endswith(":") and each.clue.istitle())
    return is_title(each.row.text.strip(",;\t"))


def _mark_odd_lines(found: Sequence[Candidate], reading: Reading, enough: int) -> None:
    """A bare line with a capital is a title if it stands out enough, and doubted if nearly so."""
    others = [each for each in found[:SAMPLE] if not each.not_a_word][1:]
    norm = usual([traits_of(each.word) for each in others])
    lacks = 2 * most((x.clue for x in others), 0.6) + 3 * most((x.row.marker for x in others), 0.6)
    gaps = [b.row.line > a.row.line + 1 for a, b in pairwise(found)]
    gaps = [False] * len(gaps) if most(gaps[1:], 0.49) else gaps
    apart = [gap or bool(below.not_a_word) for gap, below in zip(gaps, found[1:], strict=True)]
    is_at_top = reading.asked.heading is not False and len(found) > 1
    for each, before, after in zip(found, [False, *gaps], [*apart, False], strict=True):
        is_bare = not (each.clue or each.row.marker or each.is_cloze or each.not_a_word)
        if is_bare and each.word[:1].isupper():
            # Its spelling alone is never enough: a word may be a name, or of another language.
            unlike = min(2, differences(own := traits_of(each.word), norm))
            is_like_the_top = is_at_top or (unlike > 1 and own == traits_of(found[0].word))
            signs = unlike + lacks + is_like_the_top + 2 * (after if is_at_top else before)
            if signs >= enough:
                each.not_a_word = _TITLE
            elif signs > 1 and is_at_top:
                reading.doubt(MAY_BE_A_HEADING, "heading")
        is_at_top = is_at_top and bool(each.not_a_word)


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
