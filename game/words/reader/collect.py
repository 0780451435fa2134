"""From a table to a reading: every row ends up as a word, or as a skipped line with its reason."""

import json
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct, to_builtins

from game.phrases import Phrase, counted, phrase
from game.words.entries import (
    LARGEST_LIST_JSON,
    LONGEST_LIST,
    LONGEST_NOTE,
    LONGEST_WORD,
    Entry,
    UnplayableError,
    clause,
    make_entry,
)
from game.words.languages import suggest_language
from game.words.reader.cleaning import plain, unguarded, without_strays, word_and_clue
from game.words.reader.decoding import DAMAGED
from game.words.reader.grammar import Headword, split_headword
from game.words.reader.headings import (
    Heading,
    is_section,
    is_title,
    language_named,
    without_markers,
)
from game.words.reader.layout import Layout, find_layout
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
_SPREADSHEET_ERRORS = frozenset(("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!"))
_ROWS_PREVIEWED = 3
_MOST_SECTIONS = 200


class _Card(Struct):
    """A row on its way to being an entry."""

    row: Row
    word: str
    clue: str
    note: str = ""
    also: tuple[str, ...] = ()
    not_a_word: Phrase | None = None
    section: int = 0


def collect(table: Table, asked: Choices, reading: Reading) -> None:
    table.rows = [row for row in table.rows if any(map(str.strip, row.cells))]
    if not table.rows:
        raise UnreadableError(
            phrase("The list is empty. Type or paste some words, one on each line.")
        )
    layout = find_layout(table, asked)
    top = _cards([*layout.titles, *filter(None, [layout.heading])], layout)
    cards = _cards(layout.body, layout)
    for card in top:
        card.not_a_word = _HEADING if card.row is layout.heading else _TITLE
    _mark_titles(cards, layout)
    _describe(layout, table, asked, reading)
    if asked.swap != _is_backwards(cards[:SAMPLE], asked, reading):
        _swap([*top, *cards], reading.chosen)
    _move_grammar(cards, layout, asked, reading)
    _add_words(_in_sections([*top, *cards], layout, asked, reading), reading)
    names = dict(enumerate(reading.table.headings, start=1))
    named = language_named(names.get(reading.chosen.word_column or 0, ""))
    reading.language = named or suggest_language([entry.word for entry in reading.words])


def _cards(rows: Sequence[Row], layout: Layout) -> list[_Card]:
    cards = [_Card(row, *word_and_clue(row, layout)) for row in rows]
    bare = without_markers([card.word for card in cards])
    # In a cell, one `1. FC Köln` is a name; numbering is on most rows.
    if most((card.word != text for card, text in zip(cards, bare, strict=True)), 0.7):
        for card, text in zip(cards, bare, strict=True):
            card.word = text
    return cards


def _mark_titles(cards: Sequence[_Card], layout: Layout) -> None:
    """Long lists repeat their headings, and have a title over each section."""
    have_clues = most((card.clue for card in cards), 0.6)
    after_a_gap = {b.row.line for a, b in pairwise(cards) if b.row.line > a.row.line + 1}
    are_lower = most(card.word[:1].islower() for card in cards)
    gaps_are_titles = have_clues and are_lower and len(after_a_gap) < len(cards) / 2
    for card in cards:
        row = card.row
        if row.ruled or (layout.heading and card.clue and row.cells == layout.heading.cells):
            card.not_a_word = _HEADING
        elif card.word and card.clue and not row.text.startswith("# "):
            card.not_a_word = _TITLE if is_section(card.word) and not row.marker else None
        elif not row.marker:
            stands_out = gaps_are_titles and row.line in after_a_gap and row.text[0].isupper()
            card.not_a_word = _TITLE if stands_out or is_title(row.text.strip(",;\t")) else None


def _describe(layout: Layout, table: Table, asked: Choices, reading: Reading) -> None:
    """Show the top of the table, and say what was made of its columns."""
    chosen = reading.chosen
    chosen.word_column = layout.word + 1
    chosen.clue_column = 0 if layout.clue is None else layout.clue + 1
    chosen.heading = None if table.field_names else bool(layout.heading)
    used = {layout.word, layout.clue, layout.article}
    used |= {layout.first(kind) for kind in (Heading.GRAMMAR, Heading.ALSO, Heading.SECTION)}
    # Past a table's width, cells may be only the pieces of a clue that has commas in it.
    real = [each for each in layout.columns if each.at < layout.width or not table.clues_run_on]
    unread = [each for each in real if each.filled() and each.at not in used]
    shown = [
        each.at for each in layout.columns if each in unread or each.at in used or all(each.cells)
    ]
    columns = layout.columns[: max(shown) + 1]
    reading.table.headings = [excerpt(each.name) for each in columns]
    first_rows = zip(*(each.cells[:_ROWS_PREVIEWED] for each in columns), strict=True)
    reading.table.rows = [[excerpt(plain(cell)) for cell in row] for row in first_rows]
    if layout.heading:
        said = phrase(
            "Line {line} (“{text}”) was taken for a heading, not a word.",
            line=layout.heading.line,
            text=excerpt(", ".join(layout.heading.filled())),
        )
        reading.note(said, "heading")
    if unread:
        has_rival = any(each.kind in (Heading.SUBJECT, Heading.LANGUAGE) for each in unread)
        is_named = layout.clue is not None and layout.columns[layout.clue].kind is Heading.CLUE
        unsure = has_rival and not (is_named or asked.word_column or asked.clue_column)
        said = phrase("Only the columns with the words and their clues were read.")
        reading.note(said, "word_column", unsure=unsure)


def _is_backwards(cards: Sequence[_Card], asked: Choices, reading: Reading) -> bool:
    if asked.word_column or asked.clue_column:
        return False
    lengths = ((len(split_headword(card.word).word), len(card.clue)) for card in cards)
    if backwards := most(word > LONGEST_WORD >= clue > 0 for word, clue in lengths):
        said = phrase("The clues seemed to come first, so the two columns were exchanged.")
        reading.note(said, "word_column")
    return backwards


def _swap(cards: Sequence[_Card], chosen: Choices) -> None:
    chosen.word_column, chosen.clue_column = chosen.clue_column, chosen.word_column
    chosen.swap = True
    for card in cards:
        card.word, card.clue = card.clue, card.word


def _move_grammar(cards: Sequence[_Card], layout: Layout, asked: Choices, reading: Reading) -> None:
    """A file with a column of other answers has its words as they are meant already."""
    notes = None if reading.chosen.swap else layout.first(Heading.GRAMMAR)
    others = None if reading.chosen.swap else layout.first(Heading.ALSO)
    wanted = others is None if asked.grammar is None else asked.grammar
    moved = 0
    for card in cards:
        word = without_strays(unguarded(card.word))
        split = split_headword(word)
        moved += split.word != word and not card.not_a_word
        card.word, note, also = split if wanted else Headword(word)
        beside = unguarded(plain(card.row.cell(notes)))
        card.note = ", ".join(filter(None, [note, beside]))[:LONGEST_NOTE]
        card.also = (*also, *filter(None, unguarded(plain(card.row.cell(others))).split(" / ")))
    if moved:
        reading.chosen.grammar = wanted
    if moved and wanted:
        said = counted(
            "Grammar or another right answer was moved out of {count} word.",
            "Grammar or other right answers were moved out of {count} words.",
            moved,
        )
        reading.note(said, "grammar")


def _in_sections(
    cards: list[_Card], layout: Layout, asked: Choices, reading: Reading
) -> list[_Card]:
    """The cards of the sections asked for. A section is named by a title, or in a column."""
    column, title = layout.first(Heading.SECTION), ""
    sections: dict[str, Section] = {}
    numbers: dict[str, int] = {}
    for card in cards:
        if card.not_a_word is _TITLE:
            title = excerpt(card.row.text).strip("#*/:,; ")
        elif not card.not_a_word:
            if column is not None and (named := excerpt(card.row.cell(column))):
                title = f"{reading.table.headings[column]} {named}" if named.isdigit() else named
            sections.setdefault(title, Section(title)).count += 1
            card.section = numbers.setdefault(title, len(numbers) + 1)
    if 1 < len(sections) <= _MOST_SECTIONS:
        reading.sections = list(sections.values())
        reading.chosen.sections = asked.sections or tuple(numbers.values())
    if not asked.sections:
        return cards
    if (last := max(asked.sections)) > len(sections):
        raise UnreadableError(phrase("There is no section {number}.", number=last), "sections")
    wanted = {0, *asked.sections}
    return [card for card in cards if card.section in wanted]


def _add_words(cards: Sequence[_Card], reading: Reading) -> None:
    def skip(row: Row, why: Phrase, entry: Entry | None = None) -> None:
        reading.skipped.append(Skipped(row.line, excerpt(row.text), clause(why), why, entry))

    first_lines: dict[str, int] = {}
    for card in cards:
        try:
            entry = _entry(card)
        except UnplayableError as error:
            skip(card.row, card.not_a_word or error.phrase)
            continue
        if card.not_a_word:
            skip(card.row, card.not_a_word, entry)
        elif (key := entry.word.lower()) in first_lines:
            skip(card.row, phrase("The word is already on line {line}.", line=first_lines[key]))
        else:
            first_lines[key] = card.row.line
            reading.words.append(entry)
    _check_usable(reading)


def _entry(card: _Card) -> Entry:
    if not card.word:
        raise UnplayableError(
            phrase("There is a clue but no word.") if card.clue else phrase("There is no word.")
        )
    if DAMAGED in card.word:
        raise UnplayableError(phrase("The word has a damaged character."))
    if card.word in _SPREADSHEET_ERRORS:
        raise UnplayableError(phrase("The cell holds a spreadsheet error."))
    clue = None if card.clue in _SPREADSHEET_ERRORS else unguarded(card.clue)
    return make_entry(card.word, clue, card.note, card.also)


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
