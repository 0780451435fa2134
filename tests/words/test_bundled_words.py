import re
from collections import Counter
from itertools import combinations

import pytest
from click.testing import CliRunner

from game.paths import WORDLISTS
from game.words.catalog import load_catalog
from game.words.entries import Entry, checked, make_entry
from game.words.filter import is_blocked, is_rude, is_unsuitable
from tools import build_words

LEVELS = ["easy", "medium", "hard"]
THEMES = ["animals", "computing", "food", "geography", "science"]


def lines(name):
    return (WORDLISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def entries(name):
    return [Entry(*line.split("\t")) for line in lines(name)]


@pytest.fixture(scope="module")
def dictionary():
    return frozenset(lines("dictionary"))


def test_the_dictionary_is_large_sorted_and_plain(dictionary):
    assert len(dictionary) > 100_000
    assert lines("dictionary") == sorted(dictionary)
    assert all(re.fullmatch("[a-z]{2,}", word) for word in dictionary)


def test_the_dictionary_has_everyday_british_and_innocent_words(dictionary):
    everyday = "email blog online selfie emoji wifi website podcast cafe"
    british = "colour realise centre grey aluminium travelled"
    innocent = "assess cocktail peacock therapist raccoon scrape spices retardant title"
    assert set(f"{everyday} {british} {innocent}".split()) <= dictionary


def test_the_dictionary_has_no_slur_or_obscenity(dictionary):
    assert list(filter(is_blocked, dictionary)) == []
    # A second opinion that does not depend on the block-list.
    obscene = re.compile("fuck|cunt|bitch|whore|slut|asshole|^nigg(er|as?$)|(?<!mi)shit|^wank")
    assert list(filter(obscene.search, dictionary)) == []


def test_every_innocent_dictionary_word_may_be_typed(dictionary):
    assert [word for word in dictionary if not is_unsuitable(word) and is_rude(word)] == []


def test_common_words_are_suitable_dictionary_words(dictionary):
    common = set(lines("support/common"))
    assert {*lines("easy"), *lines("medium"), "houses", "walked"} <= common <= dictionary
    assert list(filter(is_unsuitable, common)) == []


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_enough_base_forms(level, dictionary):
    words = set(lines(level))
    assert len(words) >= 500
    assert words <= dictionary
    only_look_inflected = {"awning", "ceiling", "digest", "kudos"}
    words -= only_look_inflected
    endings = (re.fullmatch("(.{3,}?)(?:(?<!s)s|ed|ing|est)", word) for word in words)
    assert [found[0] for found in endings if found and found[1] in dictionary] == []


@pytest.mark.parametrize(("one", "other"), list(combinations(LEVELS, 2)))
def test_levels_share_no_word(one, other):
    assert set(lines(one)).isdisjoint(lines(other))


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_sixty_words_with_clues_that_keep_the_secret(theme):
    themed = entries(theme)
    assert len(themed) >= 60
    assert [entry for entry in themed if entry.word.lower() in entry.clue.lower()] == []


@pytest.mark.parametrize("name", LEVELS + THEMES)
def test_a_list_is_playable_as_written_and_has_no_repeats(name):
    listed = entries(name)
    assert [make_entry(entry.word, entry.clue) for entry in listed] == listed
    assert len({entry.word.lower() for entry in listed}) == len(listed)


@pytest.mark.parametrize("name", LEVELS + THEMES)
def test_no_secret_word_is_unfit_for_a_classroom(name):
    assert [entry.word for entry in entries(name) if is_unsuitable(entry.word)] == []
    assert list(filter(is_rude, lines(name))) == []


@pytest.mark.parametrize(
    ("name", "size"),
    [("dolch-words", 220), ("spelling-years-3-and-4", 109), ("spelling-years-5-and-6", 104)],
)
def test_a_course_has_its_words_in_weeks_each_with_a_sentence(name, size, dictionary):
    course = load_catalog()[name].entries
    words = {entry.word for entry in course}
    assert len(words) == len(course) == size
    assert words - dictionary <= {"a", "I", "don't", "February"}
    assert set(Counter(entry.unit for entry in course).values()) <= {9, 10, 11}
    for entry in course:
        assert checked(entry) == entry
        assert not is_rude(entry.sentence)
        # Just once, so that a gap in its place leaves no copy of the answer.
        found = re.findall(rf"(?i)\b{entry.word}\b", entry.sentence)
        assert found == [entry.word], entry.sentence


@pytest.mark.skipif(
    not build_words.DEBIAN_SCOWL.is_dir(), reason="needs SCOWL: sudo apt install scowl"
)
def test_the_derived_files_are_what_a_rebuild_gives(tmp_path):
    assert CliRunner().invoke(build_words.main, ["--output", str(tmp_path)]).exit_code == 0
    rebuilt = [file.relative_to(tmp_path) for file in tmp_path.rglob("*.txt")]
    assert len(rebuilt) == 5
    stale = [n for n in rebuilt if (tmp_path / n).read_bytes() != (WORDLISTS / n).read_bytes()]
    assert stale == []


def test_a_rebuild_without_scowl_says_how_to_get_it_and_writes_nothing(tmp_path):
    folder = str(tmp_path)
    result = CliRunner().invoke(build_words.main, ["--scowl", folder, "--output", folder])
    assert result.exit_code == 1
    assert "apt install scowl" in result.output
    assert list(tmp_path.iterdir()) == []
