"""From a table to a reading: every row ends up as a word, or as a skipped line with its reason."""

import json
from collections.abc import Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from game.phrases import phrase
from game.words import entries
from game.words.entries import Entry, UnplayableError
from game.words.languages import suggest_language
from game.words.reader.candidates import Candidate, candidates_in
from game.words.reader.doubts import note_doubts
from game.words.reader.examples import holds
from game.words.reader.grammar import split_headword
from game.words.reader.headings import language_named
from game.words.reader.headwords import split_words
from game.words.reader.layout import Layout
from game.words.reader.markup import unguarded
from game.words.reader.model import SAMPLE, Reading, Row, Table, UnreadableError, most, within_limit
from game.words.reader.sections import in_sections, mark_titles

_FITS = range(1, entries.LONGEST_WORD + 1)
_SPREADSHEET_ERRORS = frozenset(("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!"))


def collect(table: Table, reading: Reading) -> list[Row]:
    """Fill in the reading, and return the row that each of its words came from."""
    table.rows = [row for row in table.rows if any(map(str.strip, row.cells))]
    if not table.rows:
        why = phrase("The list is empty. Type or paste some words, one on each line.")
        raise UnreadableError(why)
    layout = Layout(table, reading)
    found = candidates_in(table.rows, layout)
    mark_titles(found, layout.heading, reading)
    _turn_round(found, reading)
    if not any(holds(each.sentence, each.word) for each in found if each.sentence):
        for each in found:
            each.sentence = ""  # They are examples of the clues.
    rows = _add_words(in_sections(split_words(found, layout, reading), layout, reading), reading)
    names = dict(enumerate(reading.table.headings, start=1))
    named = language_named(names.get(reading.chosen.word_column or 0, ""))
    reading.language = named or suggest_language([entry.word for entry in reading.words])
    return rows


def _turn_round(found: Sequence[Candidate], reading: Reading) -> None:
    """Swap if asked to, or if the words are too long to be words, or are only pictures."""
    asked, chosen = reading.asked, reading.chosen
    pairs = ((split_headword(x.word).word, x.clue) for x in found[:SAMPLE] if not x.not_a_word)
    is_backwards = most(len(clue) in _FITS and len(word) not in _FITS for word, clue in pairs)
    chosen.swap = asked.swap != (is_backwards and not (asked.word_column or asked.clue_column))
    if chosen.swap:
        chosen.word_column, chosen.clue_column = chosen.clue_column, chosen.word_column
        for each in found:
            if not each.is_cloze:
                each.word, each.clue = each.clue, each.word


def _add_words(found: Sequence[Candidate], reading: Reading) -> list[Row]:
    rows, unplayable = [], 0
    firsts: dict[tuple[str, str | None], Entry] = {}
    lines: dict[tuple[str, str | None, str | None], int] = {}
    for each in found:
        try:
            entry = _entry(each, has_unit=bool(reading.sections))
        except UnplayableError as error:
            reading.skip(each.row, each.not_a_word or error.phrase)
            unplayable += not each.not_a_word
            continue
        spelling = entry.word.lower()
        if each.not_a_word:
            reading.skip(each.row, each.not_a_word, entry)
        elif line := lines.get((spelling, entry.clue, entry.unit)):
            reading.skip(each.row, phrase("The word is already on line {line}.", line=line))
        else:
            # With another clue it is another word. With none, it is this one again.
            first = firsts.setdefault((spelling, entry.clue), entry)
            firsts.setdefault((spelling, None), entry)
            for clue in (first.clue, None):
                lines.setdefault((spelling, clue, entry.unit), each.row.line)
            # A unit that revises a word has it again, as the same item.
            reading.words.append(replace(entry, word=first.word, clue=first.clue))
            rows.append(each.row)
    _check_usable(reading)
    note_doubts(reading, unplayable)
    return rows


def _entry(each: Candidate, *, has_unit: bool) -> Entry:
    if not each.word:
        why = phrase("There is a clue but no word.") if each.clue else phrase("There is no word.")
        raise UnplayableError(why)
    if "\ufffd" in each.word:
        raise UnplayableError(phrase("The word has a damaged character."))
    if each.word in _SPREADSHEET_ERRORS:
        raise UnplayableError(phrase("The cell holds a spreadsheet error."))
    word = each.word.lstrip("# ") if each.not_a_word else each.word
    clue = None if each.clue in _SPREADSHEET_ERRORS else unguarded(each.clue)
    sentence = each.sentence if len(each.sentence) <= entries.LONGEST_SENTENCE else None
    return entries.checked(Entry(word, clue, each.note, each.also, sentence, each.unit * has_unit))


def _check_usable(reading: Reading) -> None:
    within_limit(reading.words, entries.LONGEST_LIST)
    if len(json.dumps(to_builtins(reading.words))) > entries.LARGEST_LIST_JSON:
        raise UnreadableError(phrase("The list has too much text. Split it into parts."))
    if not reading.words:
        example = next((each for each in reading.skipped if not each.entry), reading.skipped[0])
        why = phrase(
            "No word in the list can be played. Line {line}: {reason} "
            "Put one word on each line, with a tab or a dash before its clue.",
            line=example.line,
            reason=example.phrase,
        )
        raise UnreadableError(why)
