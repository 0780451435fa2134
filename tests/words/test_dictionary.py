import pytest

from game.words import dictionary as module
from game.words.dictionary import Dictionary, load_dictionary
from game.words.filter import is_blocked


def test_keeps_plain_words_once_in_lower_case_and_in_order():
    kelvin = "\N{KELVIN SIGN}in"
    lines = ["Pear", " fig ", "pear", "it's", "café", "a b", "", "b2", kelvin, "z" * 101]
    assert list(Dictionary(lines)) == ["fig", "pear"]


def test_knows_words_from_prefixes():
    words = Dictionary(["ghost", "zzz"])
    assert [text in words for text in ("ghost", "gho", "", "zzzz")] == [True, False, False, False]
    assert all(map(words.has_prefix, ["", "gho", "ghost", "zz"]))
    assert not any(map(words.has_prefix, ["a", "ghosts", "zzzz", "G", "é"]))
    assert not Dictionary([]).has_prefix("")


def test_common_words_are_a_subset():
    assert list(Dictionary(["cat", "caul"], common=["CAT", "dog"]).common) == ["cat"]


def test_is_hashed_by_identity():
    assert len({Dictionary(["cat"]), Dictionary(["cat"])}) == 2


def test_finds_letters_inside_a_word_but_not_across_two():
    words = Dictionary(["ghost", "zzz"])
    assert all(map(words.has_infix, ["", "hos", "ghost", "st"]))
    assert not any(map(words.has_infix, ["tz", "gs", "ghosts"]))
    assert not Dictionary([]).has_infix("")


@pytest.mark.parametrize("fragment", ["", "an", "ana", "ban", "zan", "nab"])
def test_lists_each_word_that_contains_a_fragment_once(fragment):
    words = Dictionary(["ana", "banana", "band", "urban", "zany"])
    assert words.containing(fragment) == [word for word in words if fragment in word]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_given_file_is_read_unfiltered_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("HOUSE\r\n\r\ncafé\r\nshit \rzyzzyva".encode(encoding))
    words = load_dictionary(path)
    assert list(words) == ["house", "shit", "zyzzyva"]
    assert list(words.common) == ["house"]
    assert words.source == str(path)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(None, "cannot be read"), (b"", "no words"), (b"1\n2", "no words"), (b"a\n\0", "not a text")],
)
def test_a_useless_file_is_refused_by_name(tmp_path, content, complaint):
    path = tmp_path / "words.txt"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(ValueError, match=f"words.txt.*{complaint}"):
        load_dictionary(path)


def test_falls_back_from_bundled_to_system_to_the_hangman_lists(tmp_path, monkeypatch):
    bundled, system, animals = (tmp_path / name for name in ("dictionary.txt", "words", "zoo.txt"))
    bundled.write_text("ghost\n")
    system.write_text("Paris\nshit\ntable\ntable's\n")
    animals.write_text("otter\tIt swims\npolar bear\tIt is white\nyak\n")
    monkeypatch.setattr(module, "WORDLISTS", tmp_path)
    monkeypatch.setattr(module, "SYSTEM_WORDS", system)
    for path, words in [(bundled, ["ghost"]), (system, ["table"]), (animals, ["otter", "yak"])]:
        assert list(load_dictionary()) == words
        path.unlink()
    with pytest.raises(ValueError, match="--dictionary"):
        load_dictionary()


def test_the_bundled_dictionary_is_large_current_and_clean():
    words = load_dictionary()
    assert len(words) > 100_000
    assert all(word in words for word in ("email", "blog", "online"))
    assert "house" in words.common
    assert not any(map(is_blocked, words))
