import pytest

from game.paths import WORDLISTS
from game.words.catalog import BUNDLED_TITLES, WordList, load_catalog
from game.words.entries import Entry
from game.words.reader import read_words

COURSES = ["dolch-words", "spelling-years-3-and-4", "spelling-years-5-and-6"]


@pytest.fixture(scope="module")
def bundled():
    return load_catalog()


def test_the_levels_come_first_the_courses_last_and_the_dictionary_is_no_list(bundled):
    ids = list(bundled)
    assert ids == ["easy", "medium", "hard", *sorted(ids[3:-3]), *COURSES]
    assert "dictionary" not in ids


def test_every_bundled_title_is_marked_for_translation(bundled):
    assert tuple(found.title for found in bundled.values()) == BUNDLED_TITLES


def test_the_reader_would_read_each_bundled_list_as_it_is_written(bundled):
    for name in bundled.keys() - COURSES:
        words = read_words((WORDLISTS / f"{name}.txt").read_bytes()).words
        assert bundled[name].entries == tuple(words)


def test_one_spelling_with_two_clues_is_two_items(tmp_path):
    (tmp_path / "bank.txt").write_text("bank\tof a river\nbank\tfor money")
    assert [entry.item for entry in load_catalog(tmp_path)["bank"].entries] == ["bank", "bank (2)"]


def test_a_word_that_two_units_teach_is_one_item_in_both(tmp_path):
    (tmp_path / "weeks.txt").write_text("Week 1\nrain\nWeek 7\nboat\nrain")
    entries = load_catalog(tmp_path)["weeks"].entries
    assert [entry.item for entry in entries if entry.unit == "Week 7"] == ["boat", "rain"]


def test_a_folders_files_follow_the_bundled_lists(bundled, tmp_path, caplog):
    (tmp_path / "french_unit-4.csv").write_bytes("Mot;Sens\nélève;pupil".encode("cp1252"))
    (tmp_path / ".DS_Store").write_bytes(b"\0\0\0\1")
    (tmp_path / "~$open.xlsx").write_bytes(b"\0")
    (tmp_path / "old").mkdir()
    french = WordList("french_unit-4", "French unit 4", (Entry("élève", "pupil"),))
    assert list(load_catalog(tmp_path).values()) == [*bundled.values(), french]
    assert not caplog.records


def test_a_folder_can_replace_a_bundled_list(tmp_path):
    (tmp_path / "easy.txt").write_text("cat")
    assert load_catalog(tmp_path)["easy"].entries == (Entry("cat"),)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.pdf", b"%PDF-1.4", "a PDF"),
        ("blank.txt", b"", "empty"),
        ("custom.txt", b"cat", "is taken"),
        ("players.txt", b"cat", "is taken"),
        ("pets.txt", b"dog", "is taken"),
    ],
)
def test_a_bad_file_is_reported_and_skipped(bundled, tmp_path, caplog, name, content, cause):
    (tmp_path / "pets.csv").write_text("cat")
    (tmp_path / name).write_bytes(content)
    catalog = load_catalog(tmp_path)
    assert list(catalog) == [*bundled, "pets"]
    assert catalog["pets"].entries == (Entry("cat"),)
    [message] = caplog.messages
    assert name in message
    assert cause in message


def test_lines_left_out_of_a_good_file_are_reported(tmp_path, caplog):
    (tmp_path / "pets.txt").write_text("cat\n42\ndog")
    assert len(load_catalog(tmp_path)["pets"].entries) == 2
    assert "On line 2, the word has no letter to guess" in caplog.text


def test_a_missing_folder_is_reported(bundled, tmp_path, caplog):
    assert load_catalog(tmp_path / "nowhere") == bundled
    assert "nowhere" in caplog.text
