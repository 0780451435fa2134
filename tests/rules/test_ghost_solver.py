from math import inf

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from game.cli import main
from game.rules.ghost_infixes import MIN_LENGTHS, InfixTable
from game.rules.ghost_prefixes import Position, carry_up
from game.rules.ghost_solver import explain, surviving_steps, winning_word
from game.rules.ghost_spelling import Spelling, SuperSpelling
from game.words import bitsets
from game.words.dictionary import Dictionary

WORDS = st.lists(st.text("abz", min_size=1, max_size=9), max_size=30)
FEW_WORDS = st.lists(st.text("abz", min_size=1, max_size=9), max_size=6)
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def spelling(words, min_length=4, common="", kind=Spelling):
    made = kind(Dictionary(words.split(), common.split()), min_length)
    made.solve()
    return made


def losing_length(words, fragment, min_length, sides, seat):
    """Brute force: the length at which `seat` loses if all the others are against it."""
    completed = len(fragment) >= min_length and fragment in words
    if completed or not any(word.startswith(fragment) for word in words):
        return len(fragment) if (len(fragment) - 1) % sides == seat else inf
    ends = [losing_length(words, fragment + letter, min_length, sides, seat) for letter in "abz"]
    return max(ends) if len(fragment) % sides == seat else min(ends)


@seeded
@given(WORDS, st.integers(2, 8), st.sampled_from([2, 2, 3, 4, 5, 200]))
def test_every_position_agrees_with_brute_force(words, min_length, sides):
    dictionary = Dictionary(words)
    for fragment in {"", "q"} | {word[:end] for word in words for end in range(len(word) + 1)}:
        seat, steps = len(fragment) % sides, [fragment + letter for letter in "abz"]
        ends = {step: losing_length(words, step, min_length, sides, seat) for step in steps}
        latest = max(ends.values())
        best = [step for step in ends if ends[step] == latest > len(fragment) + 1]
        position = Position(dictionary, fragment, min_length, sides)
        winning = best if latest == inf else []
        assert position.winning_steps() == winning
        assert surviving_steps(Spelling(dictionary, min_length), fragment, sides) == winning
        if latest < inf:
            assert position.longest_defence() == (best, latest)


@seeded
@given(FEW_WORDS, st.sampled_from(MIN_LENGTHS))
def test_the_superghost_table_agrees_with_the_plain_search(words, min_length):
    both = spelling(" ".join(words), min_length, kind=SuperSpelling)
    for fragment in {"", "q"} | {
        word[at : at + n] for word in words for at in (0, 2) for n in (1, 4, 7)
    }:
        assert both.winning_steps(fragment) == surviving_steps(both, fragment)


def test_an_unfilled_table_does_not_pretend_to_know():
    with pytest.raises(LookupError):
        InfixTable(Dictionary(["cats"])).wins("c", 4)


@seeded
@given(st.sets(st.integers(0, 70)), st.sets(st.integers(0, 70)))
def test_the_carry_moves_each_bit_to_the_nearest_stop(bits, stops):
    stops |= {70}
    carried = carry_up(sum(1 << at for at in bits), sum(1 << at for at in stops), bitsets.first(71))
    assert set(bitsets.members(carried)) == {min(s for s in stops if s >= bit) for bit in bits}


def test_a_word_too_short_to_count_keeps_its_prefixes_alive():
    assert spelling("cat", 4).winning_steps("ca") == ["cat"]
    assert spelling("cat", 3).winning_steps("ca") == []


def test_a_completed_word_hides_the_longer_ones():
    assert spelling("cat cats", 4).winning_steps("") == ["c"]
    assert spelling("cat cats", 3).winning_steps("") == []


def test_a_won_position_has_no_defence_to_find():
    with pytest.raises(ValueError, match="not lost"):
        Position(Dictionary(["cats"]), "", 4).longest_defence()


@pytest.mark.parametrize(
    ("fragment", "min_length", "expected"),
    [
        ("ca", 3, "cat"),
        ("ca", 4, "cattle"),
        ("ca", 7, "cabochon"),
        ("do", 4, "dog"),
        ("dog", 4, "dog"),
        ("x", 4, None),
    ],
)
def test_a_hint_prefers_a_common_word_that_counts(fragment, min_length, expected):
    words = spelling("cabochon cat cattle do dog", min_length, common="cat cattle")
    assert words.example(fragment) == expected


def test_a_hint_can_be_reached():
    assert spelling("bough bought", common="bought").example("bou") == "bough"
    assert spelling("bough bought boundary", common="bought boundary").example("bou") == "boundary"


def test_a_superghost_hint_may_go_round_a_word_but_not_through_one():
    def hint(words):
        return spelling(words, common="planet", kind=SuperSpelling).example("lan")

    assert hint("plan planet") == "planet"
    assert hint("plan lane planet") == "lane"


def test_an_unsuitable_word_counts_but_is_never_the_hint():
    words = spelling("raped rapidly", common="raped")
    assert words.is_word("raped")
    assert (words.example("rap"), words.example("rape")) == ("rapidly", None)


def test_the_word_that_a_win_leans_on_is_one_that_the_winner_can_hold_to():
    # After "abc" the winner must not go on to "abcde", which "abcdefg" would turn against them.
    words = spelling("abcdef abcdegh abcdxy", 6, common="abcdef abcdegh")
    assert winning_word(words, "abc") == "abcdxy"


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


def test_explains_both_ends():
    assert explain(Dictionary(["goal", "ago", "igloo", "logos"]), "go", 3, "both")[1:] == [
        "  -a  wins, as in goal",
        "  -s  loses  to ogos, as in logos",
        "  a-  loses  at once: it completes a word",
        "  o-  loses  to ogos, as in logos",
        "Any other letter loses at once: it is in no word.",
        "winning letters: -a",
    ]
    assert explain(Dictionary(["goal"]), "", 4, "both")[-1] == "winning letters: a g l o"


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


def test_the_solve_command_takes_both_ends(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("goal\n")
    printed = CliRunner().invoke(main, ["solve", "--dictionary", words, "--ends", "both", "oal"])
    assert "  g-  loses  at once: it completes a word" in printed.output
