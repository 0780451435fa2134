"""From a table to a reading: every row ends up as a word, or as a skipped line with its reason."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import to_builtins
from msgspec.structs import replace

from game.phrases import Phrase, phrase
from game.words.entries import (
    LARGEST_LIST_JSON,
    LONGEST_LIST,
    LONGEST_SENTENCE,
    LONGEST_WORD,
    Entry,
    UnplayableError,
    checked,
)
from game.words.languages import suggest_language
from game.words.reader.candidates import Candidate, candidates_in, split_words
from game.words.reader.cleaning import unguarded
from game.words.reader.decoding import DAMAGED
from game.words.reader.doubts import note_doubts
from game.words.reader.examples import holds
from game.words.reader.grammar import split_headword
from game.words.reader.headings import Role, is_numbered, is_section, is_title, language_named
from game.words.reader.layout import Layout, describe, find_layout
from game.words.reader.model import (
    SAMPLE,
    Choices,
    Reading,
    Row,
    Section,
    Skipped,
    Table,
    UnreadableError,
    excerpt,
    most,
    too_many_words,
)

_TITLE = phrase("It looks like a title.")
_HEADING = phrase("It looks like a column heading.")
_TOTAL = phrase("It looks like a total.")
_SUMS_UP = re.compile(r"(?i)(?:grand |sub)?(?:total[es]?|sum|summe|gesamt|итого|average)\b.{0,12}")
_AMOUNT = re.compile(r"[\d.,% ]*(?:words)?")
_SPREADSHEET_ERRORS = frozenset(("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!"))
_WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]0+)?")  # A spreadsheet may write week 1 as 1.0.
_MOST_SECTIONS = 200


def collect(table: Table, asked: Choices, reading: Reading) -> list[Row]:
    """Fill in the reading, and return the row that each of its words came from."""
    table.rows = [row for row in table.rows if any(map(str.strip, row.cells))]
    if not table.rows:
        raise UnreadableError(
            phrase("The list is empty. Type or paste some words, one on each line.")
        )
    layout = find_layout(table, asked)
    top = candidates_in([*layout.titles, *filter(None, [layout.heading])], layout)
    body = candidates_in(layout.body, layout)
    for each in top:
        each.not_a_word = _HEADING if each.row is layout.heading else _TITLE
    _mark_titles(body, layout)
    describe(layout, table, asked, reading)
    if asked.swap != _is_backwards(body[:SAMPLE], asked, reading):
        _swap([*top, *body], reading.chosen)
    if not any(holds(each.sentence, each.word) for each in body if each.sentence):
        for each in body:
            each.sentence = ""  # They are examples of the clues.
    body = split_words(body, layout, asked, reading)
    rows = _add_words(_in_sections([*top, *body], layout, asked, reading), asked, reading)
    names = dict(enumerate(reading.table.headings, start=1))
    named = language_named(names.get(reading.chosen.word_column or 0, ""))
    reading.language = named or suggest_language([entry.word for entry in reading.words])
    return rows


def _mark_titles(body: Sequence[Candidate], layout: Layout) -> None:
    """Long lists repeat their headings, and have a title over each section."""
    have_clues = most((each.clue for each in body), 0.6)
    after_a_gap = {b.row.line for a, b in pairwise(body) if b.row.line > a.row.line + 1}
    are_lower = most(each.word[:1].islower() for each in body)
    gaps_are_titles = have_clues and are_lower and len(after_a_gap) < len(body) / 2
    for each in body:
        row = each.row
        if row.ruled or (layout.heading and each.clue and row.cells == layout.heading.cells):
            each.not_a_word = _HEADING
        elif _is_total(each):
            each.not_a_word = _TOTAL
        elif each.word and each.clue and not row.text.startswith("# "):
            each.not_a_word = _TITLE if is_section(each.word) and not row.marker else None
        elif not row.marker and not each.is_cloze:
            stands_out = gaps_are_titles and row.line in after_a_gap and row.text[0].isupper()
            each.not_a_word = _TITLE if stands_out or is_title(row.text.strip(",;\t")) else None
    initials = [
        letter
        for letter, below in pairwise(body)
        if letter.word == below.word[:1].upper() and letter.word and not letter.clue
    ]
    if any(letter.word not in "AIO" for letter in initials):  # A glossary's A, B, C.
        for letter in initials:
            letter.not_a_word = _HEADING


def _is_total(each: Candidate) -> bool:
    says_so = _SUMS_UP.fullmatch(each.word) and _AMOUNT.fullmatch(each.clue)
    return bool(says_so and re.search(r"\d", each.row.text))


def _is_backwards(body: Sequence[Candidate], asked: Choices, reading: Reading) -> bool:
    """Whether the words are too long to be words, or are only pictures."""
    if asked.word_column or asked.clue_column:
        return False
    lengths = ((len(split_headword(each.word).word), len(each.clue)) for each in body)
    if backwards := most(
        not 0 < word <= LONGEST_WORD and LONGEST_WORD >= clue > 0 for word, clue in lengths
    ):
        said = phrase("The clues seemed to come first, so the two columns were exchanged.")
        reading.remark(said, "word_column")
    return backwards


def _swap(candidates: Sequence[Candidate], chosen: Choices) -> None:
    chosen.word_column, chosen.clue_column = chosen.clue_column, chosen.word_column
    chosen.swap = True
    for each in candidates:
        if not each.is_cloze:
            each.word, each.clue = each.clue, each.word


def _in_sections(
    candidates: list[Candidate], layout: Layout, asked: Choices, reading: Reading
) -> list[Candidate]:
    """Those of the sections asked for."""
    _name_units(candidates, layout)
    counts = Counter(each.unit for each in candidates if not each.not_a_word)
    if 1 < len(counts) <= _MOST_SECTIONS:
        reading.sections = [Section(*section) for section in counts.items()]
        reading.chosen.sections = asked.sections or tuple(range(1, len(counts) + 1))
    if not asked.sections:
        return candidates
    if (last := max(asked.sections)) > len(counts):
        raise UnreadableError(phrase("There is no section {number}.", number=last), "sections")
    wanted = {title for number, title in enumerate(counts, start=1) if number in asked.sections}
    return [each for each in candidates if each.not_a_word or each.unit in wanted]


def _name_units(candidates: Sequence[Candidate], layout: Layout) -> None:
    """A unit is named in a column, or by the run of titles above its words."""
    column, unit, outer, run = layout.first(Role.SECTION), "", "", list[str]()
    uses = Counter(_title_of(each.row) for each in candidates if each.not_a_word is _TITLE)
    for each in candidates:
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
            heading = excerpt(layout.columns[column].name)
            number = _WHOLE_NUMBER.fullmatch(named)
            unit = excerpt(f"{heading} {number[1]}") if number else named
        each.unit = unit


def _title_of(row: Row) -> str:
    return excerpt(row.text).strip("#*/:,; ")


def _add_words(candidates: Sequence[Candidate], asked: Choices, reading: Reading) -> list[Row]:
    def skip(row: Row, why: Phrase, entry: Entry | None = None) -> None:
        reading.skipped.append(Skipped(row.line, excerpt(row.text), why, entry))

    rows, unplayable = [], 0
    first_lines: dict[tuple[str, str | None, str | None], int] = {}
    firsts: dict[tuple[str, str | None], Entry] = {}
    for each in candidates:
        try:
            entry = _entry(each, has_unit=bool(reading.sections))
        except UnplayableError as error:
            skip(each.row, each.not_a_word or error.phrase)
            unplayable += not each.not_a_word
            continue
        spelling = entry.word.lower()
        if each.not_a_word:
            skip(each.row, each.not_a_word, entry)
        elif line := first_lines.get((spelling, entry.clue, entry.unit)):
            skip(each.row, phrase("The word is already on line {line}.", line=line))
        else:
            # With another clue it is another word. With none, it is this one again.
            first = firsts.setdefault((spelling, entry.clue), entry)
            firsts.setdefault((spelling, None), entry)
            for clue in (first.clue, None):
                first_lines.setdefault((spelling, clue, entry.unit), each.row.line)
            # A unit that revises a word has it again, as the same item.
            reading.words.append(replace(entry, word=first.word, clue=first.clue))
            rows.append(each.row)
    _check_usable(reading)
    note_doubts(reading, asked, unplayable)
    return rows


def _entry(each: Candidate, *, has_unit: bool) -> Entry:
    if not each.word:
        raise UnplayableError(
            phrase("There is a clue but no word.") if each.clue else phrase("There is no word.")
        )
    if DAMAGED in each.word:
        raise UnplayableError(phrase("The word has a damaged character."))
    if each.word in _SPREADSHEET_ERRORS:
        raise UnplayableError(phrase("The cell holds a spreadsheet error."))
    word = each.word.lstrip("# ") if each.not_a_word else each.word
    clue = None if each.clue in _SPREADSHEET_ERRORS else unguarded(each.clue)
    sentence = each.sentence if len(each.sentence) <= LONGEST_SENTENCE else None
    return checked(Entry(word, clue, each.note, each.also, sentence, each.unit * has_unit))


def _check_usable(reading: Reading) -> None:
    if len(reading.words) > LONGEST_LIST:
        raise too_many_words()
    if len(json.dumps(to_builtins(reading.words))) > LARGEST_LIST_JSON:
        raise UnreadableError(phrase("The list has too much text. Split it into parts."))
    if not reading.words:
        example = next((each for each in reading.skipped if not each.entry), reading.skipped[0])
        raise UnreadableError(
            phrase(
                "No word in the list can be played. Line {line}: {reason} "
                "Put one word on each line, with a tab or a dash before its clue.",
                line=example.line,
                reason=example.phrase,
            )
        )
