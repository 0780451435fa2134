from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.bots_ghost import Arena
from game.bots.ghost import choose, prepare
from game.bots.strategy import Sight
from game.paths import WORDLISTS
from game.words.dictionary import Dictionary, load_dictionary

LEVELS = ["easy", "medium", "hard"]


def choices(level, words, fragment, *, common=(), sides=2):
    dictionary = Dictionary(words.split(), common)
    sight = Sight({"fragment": fragment}, {"min_length": 4}, sides)
    return [choose(level, sight, dictionary, Random(seed)) for seed in range(30)]


def letters(*args, **options):
    return "".join(sorted({choice.move.text for choice in choices(*args, **options)}))


def test_easy_plays_any_letter_that_does_not_lose_at_once():
    assert letters("easy", "cart carbon cargo", "car") == "bg"


def test_easy_keeps_to_common_words_and_names_one():
    [choice] = set(choices("easy", "cart carbon caracal", "car", common=["carbon"]))
    assert choice.move.text == "b"
    assert "carbon" in choice.why


def test_easy_leaves_the_next_player_a_way_on():
    assert letters("easy", "carbon cargo", "car", common=["carbon", "cargo"]) == "b"


def test_easy_walks_into_a_trap_that_an_everyday_word_sets():
    words = "goose goblin"
    assert letters("easy", words, "go", common=words.split()) == "o"


def test_a_beginner_who_counts_letters_often_beats_easy():
    arena = Arena(load_dictionary(), 4, 2, Random(0))
    beginner = arena.counter(load_dictionary(WORDLISTS / "easy.txt"))
    assert arena.share_won(beginner, arena.bot(choose, "easy"), 200) > 0.3


def test_medium_plans_with_common_words_only():
    words, common = "goal goaty goose gonk", ["goal", "goose"]
    assert letters("medium", words, "go", common=common) == "a"
    assert letters("hard", words, "go", common=common) == "n"


def test_medium_does_not_complete_a_rare_word_on_the_way_to_a_common_one():
    assert letters("medium", "carb carbs carton", "car", common=["carbs"]) == "t"


def test_hard_picks_at_random_among_winning_letters():
    assert letters("hard", "goal gone goose", "go") == "an"


def test_hard_makes_a_lost_round_last_longest():
    assert letters("hard", "goose gorilla", "go") == "r"
    assert "letter 7" in choices("hard", "goose gorilla", "go")[0].why


def test_hard_counts_the_sides():
    assert letters("hard", "goose goblin", "go", sides=2) == "b"
    assert letters("hard", "goose goblin", "go", sides=3) == "o"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("abc", min_size=2, max_size=8), max_size=25), st.integers(2, 5))
def test_hard_never_loses_a_round_that_it_can_force(words, sides):
    arena = Arena(Dictionary(words), 3, sides, Random(0))
    opponent = arena.person(arena.dictionary)
    won, chances = arena.forced_rounds(arena.bot(choose, "hard"), opponent, 10)
    assert won == chances


@pytest.mark.parametrize("level", LEVELS)
class TestEveryLevel:
    def test_loses_by_completing_a_word_when_trapped(self, level):
        assert letters(level, "ghost", "ghos") == "t"

    def test_moves_when_nothing_can_follow(self, level):
        assert all(choice.move.text.isalpha() for choice in choices(level, "ox", "ox"))

    def test_never_spells_or_names_an_unsuitable_word(self, level):
        assert "d" not in letters(level, "raped", "rape")
        assert letters(level, "assist asking", "as") == "k"
        assert not any("rape" in choice.why for choice in choices(level, "raped", "r"))


def test_levels_are_ordered_on_the_bundled_dictionary():
    arena = Arena(load_dictionary(), 4, 2, Random(0))
    prepare(arena.dictionary)
    easy, medium, hard = (arena.bot(choose, level) for level in LEVELS)
    assert arena.share_won(hard, medium, 40) > 0.75
    assert arena.share_won(medium, easy, 100) > 0.6
