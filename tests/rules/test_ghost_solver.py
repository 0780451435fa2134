from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules.ghost_solver import Position, explain, winning_letters
from game.words.dictionary import Dictionary, load_dictionary

ENABLE = Path(__file__).parents[3] / "shared" / "data" / "enable1.txt"
WORDS = st.lists(st.text("abz", min_size=1, max_size=9), max_size=30)


def losing_length(words, fragment, min_length, sides, seat):
    """Brute force: the length at which `seat` loses if all the others are against it."""
    completed = len(fragment) >= min_length and fragment in words
    if completed or not any(word.startswith(fragment) for word in words):
        return len(fragment) if (len(fragment) - 1) % sides == seat else inf
    ends = [losing_length(words, fragment + letter, min_length, sides, seat) for letter in "abz"]
    return max(ends) if len(fragment) % sides == seat else min(ends)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(WORDS, st.integers(2, 8), st.sampled_from([2, 2, 3, 4, 5, 200]))
def test_every_position_agrees_with_brute_force(words, min_length, sides):
    dictionary = Dictionary(words)
    for fragment in {"", "q"} | {word[:end] for word in words for end in range(len(word) + 1)}:
        seat = len(fragment) % sides
        ends = {c: losing_length(words, fragment + c, min_length, sides, seat) for c in "abz"}
        latest = max(ends.values())
        best = "".join(c for c in ends if ends[c] == latest > len(fragment) + 1)
        position = Position(dictionary, fragment, min_length, sides)
        assert position.winning_letters() == (best if latest == inf else "")
        if latest < inf:
            assert position.longest_defence() == (best, latest)


def test_a_word_too_short_to_count_keeps_its_prefixes_alive():
    assert winning_letters(Dictionary(["cat"]), "ca", 4) == "t"
    assert winning_letters(Dictionary(["cat"]), "ca", 3) == ""


def test_a_completed_word_hides_the_longer_ones():
    words = Dictionary(["cat", "cats"])
    assert winning_letters(words, "", 4) == "c"
    assert winning_letters(words, "", 3) == ""


def test_a_won_position_has_no_defence_to_find():
    with pytest.raises(ValueError, match="not lost"):
        Position(Dictionary(["cats"]), "", 4).longest_defence()


def test_explains_each_playable_letter():
    words = Dictionary(["goal", "gob", "goblin", "gone", "goose", "got"])
    assert explain(words, "go", 3) == [
        'After "go", with words of 3 or more letters and best play by two sides:',
        "  a  wins   at letter 4, as in goal",
        "  b  loses  at once: it completes a word",
        "  n  wins   at letter 4, as in gone",
        "  o  loses  at letter 5, as in goose",
        "  t  loses  at once: it completes a word",
        "Any other letter loses at once: it starts no word.",
        "winning letters: a n",
    ]


def test_the_explained_winner_hurries_and_the_loser_holds_out():
    words = Dictionary(["abcd", "abefgh", "abefgijk", "abefgil" + "mno"])
    assert "  a  wins   at letter 4, as in abcd" in explain(words, "", 4)
    assert "  e  wins   at letter 8, as in abefgijk" in explain(words, "ab", 4)


@pytest.mark.parametrize(
    ("fragment", "reason"),
    [("ghost", "already a word"), ("ghx", "No word starts"), ("ox", "Any letter loses at once")],
)
def test_explains_a_position_with_nothing_to_play(fragment, reason):
    *_, account, last = explain(Dictionary(["ghost", "ghostly", "ox"]), fragment, 4)
    assert reason in account
    assert last == "winning letters: none"


def test_never_explains_with_an_unsuitable_word():
    assert "  a  wins   at letter 5" in explain(Dictionary(["raped"]), "r", 4)


@pytest.mark.skipif(not ENABLE.exists(), reason=f"needs the ENABLE word list at {ENABLE}")
def test_first_letters_on_enable():
    enable = load_dictionary(ENABLE)
    assert explain(enable, "", 3)[-1] == "winning letters: none"
    assert explain(enable, "", 4)[-1] == "winning letters: h n"
