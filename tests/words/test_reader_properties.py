"""Any list reads back from any form, and no input crashes the reader."""

import csv
import io
import unicodedata
from pathlib import Path

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from game.words.entries import make_entry
from game.words.reader import UnreadableError, read_words
from game.words.reader.headings import is_title, role_named
from game.words.reader.separators import SEPARATORS, SPACES

WORKBOOK = (Path(__file__).parents[1] / "fixtures/wordlists/workbook.xlsx").read_bytes()
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

pieces = st.text("abcdeéñüßœждяλόω", min_size=2, max_size=8)
words = st.builds(
    str.join, st.sampled_from([" ", "-", "'"]), st.lists(pieces, min_size=1, max_size=3)
)
# A space between two scripts parts a word from its clue.
words = words.filter(lambda x: not (role_named(x) or is_title(x) or SPACES.pattern.search(x)))
prose = st.lists(
    st.builds(str.format, st.sampled_from(["{}", "{},", "{};", '"{}"', "({})", "{}:"]), pieces),
    max_size=5,
)
clues = st.builds(
    lambda first, middle, last: " ".join([first, *middle, last]), pieces, prose, pieces
)
any_clues = st.text("xy é,;:|-\"'()<>&=1", min_size=1).filter(lambda clue: clue[0] != "'")


def lists_of(clues):
    entries = st.builds(make_entry, words, clues)
    return st.lists(entries, min_size=2, max_size=8, unique_by=lambda entry: entry.word)


@st.composite
def saved(draw, lines):
    """The lines as a file, with any line end, Unicode form and encoding."""
    text = draw(st.sampled_from(["\n", "\r\n", "\r", "\n\n"])).join(lines)
    text = draw(st.sampled_from(["", "\ufeff"])) + text + draw(st.sampled_from(["", "\n"]))
    text = unicodedata.normalize(draw(st.sampled_from(["NFC", "NFD"])), text)
    return text.encode(draw(st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])))


@st.composite
def as_table(draw, entries):
    """The entries under headings, in any order of columns, perhaps with a title."""
    headings = draw(st.sampled_from([("Word", "Clue"), ("TERM", "definition"), ("Mot", "Sens")]))
    rows = [(*headings, "No."), *((e.word, e.clue, n) for n, e in enumerate(entries, 1))]
    order = draw(st.sampled_from([(0, 1), (1, 0), (2, 0, 1), (1, 2, 0)]))
    title = draw(st.sampled_from([[], [["My list"], []]]))
    return title + [[row[column] for column in order] for row in rows]


@seeded
@given(
    lists_of(clues),
    st.sampled_from(["\t", ",", ";", " - ", " – ", ": ", " = ", " | ", "::"]),
    st.sampled_from(["", "{}. ", "{})\t", "• ", "- "]),
    st.data(),
)
def test_a_typed_list_reads_back(entries, mark, bullet, data):
    lines = [bullet.format(n) + e.word + mark + e.clue for n, e in enumerate(entries, 1)]
    assert read_words(data.draw(saved(lines))).words == entries


@seeded
@given(lists_of(st.none()), st.sampled_from([None, ", ", ",", "; "]), st.data())
def test_words_without_clues_read_back(entries, mark, data):
    lines = [entry.word for entry in entries]
    assert read_words(data.draw(saved([mark.join(lines)] if mark else lines))).words == entries


@seeded
@given(
    lists_of(any_clues | st.none()),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.data(),
)
def test_a_spreadsheet_export_reads_back(entries, delimiter, quoting, data):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(data.draw(as_table(entries)))
    assert read_words(data.draw(saved(file.getvalue().splitlines()))).words == entries


@settings(seeded, max_examples=25)
@given(lists_of(clues | st.none()), st.data())
def test_a_workbook_reads_back(entries, data):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in data.draw(as_table(entries)):
        book.active.append(row)
    book.save(file)
    assert read_words(file.getvalue()).words == entries


fragments = st.sampled_from(
    [
        *"\t\n\r ,;|\"'-:=()#*•1aé\u0301\xa0\0_",
        *("cat", "Word", "Clue", "Unit 1", "1. ", " - ", "sep=;", "&#0;", "&nbsp;", "<b>"),
        *("#separator:", "#html:true\n", "#deck column:1\n", "[sound:]"),
        *("#columns:", "\n|-|-|\n", "# ", "> ", "der", "(v.)", ", -n", " / ", "猫", "Week"),
        *("{", "}", "[", "]", '{"word":', '"cat"'),
    ]
)
damaged_workbooks = st.builds(
    lambda at, patch: WORKBOOK[:at] + patch + WORKBOOK[at + len(patch) :],
    st.integers(0, len(WORKBOOK)),
    st.binary(min_size=1, max_size=4),
)


@settings(seeded, max_examples=600)
@given(
    st.binary() | st.lists(fragments, max_size=30).map("".join).map(str.encode) | damaged_workbooks,
    st.none() | st.sampled_from(SEPARATORS),
    st.fixed_dictionaries(
        {},
        optional=dict.fromkeys(("swap", "heading", "wrapped", "grammar"), st.booleans())
        | dict.fromkeys(("word_column", "clue_column"), st.integers(1, 3)),
    ),
)
def test_any_bytes_give_playable_words_or_a_refusal(data, separator, choices):
    try:
        words = read_words(data, separator=separator, **choices).words
    except UnreadableError:
        return
    assert words
    assert all(make_entry(e.word, e.clue, e.note, e.also) == e for e in words)
