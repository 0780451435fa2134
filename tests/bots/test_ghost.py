from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.bots_ghost import Arena
from game.bots.ghost import choose, prepare
from game.bots.strategy import Sight
from game.paths import WORDLISTS
from game.phrases import english
from game.rules.ghost_spelling import SPELLINGS
from game.rules.moves import Move
from game.words.dictionary import Dictionary, load_dictionary

LEVELS = ["easy", "medium", "hard"]


def choices(level, words, fragment, *, common=(), sides=2, ends="right", **board):
    """A `board` with either of the challenge fields is one with challenges."""
    dictionary = Dictionary(words.split(), common)
    settings = {"min_length": 4, "ends": ends, "challenges": bool(board)}
    sight = Sight({"fragment": fragment, **board}, settings, sides)
    SPELLINGS[ends](dictionary, 4).solve()
    return [choose(level, sight, dictionary, Random(seed)) for seed in range(30)]


def moves(*args, **options):
    return {choice.move for choice in choices(*args, **options)}


def reasons(*args, **options):
    return {english(choice.why) for choice in choices(*args, **options)}


def challenges(*args, **options):
    made = choices(*args, may_challenge=True, **options)
    return sum(choice.move.kind == "challenge" for choice in made)


def letters(*args, **options):
    return "".join(sorted({choice.move.text for choice in choices(*args, **options)}))


def test_easy_plays_safe_where_it_knows_no_common_word():
    assert letters("easy", "cart carbon cargo", "car") == "bg"


def test_easy_keeps_to_common_words_and_names_one():
    assert letters("easy", "cart carbon caracal", "car", common=["carbon"]) == "b"
    [reason] = reasons("easy", "cart carbon caracal", "car", common=["carbon"])
    assert "carbon" in reason


def test_easy_sometimes_finishes_a_common_word_and_never_escapes_by_a_rare_one():
    assert letters("easy", "cart carbon", "car", common=["cart", "carbon"]) == "bt"
    assert letters("easy", "cart caracal", "car", common=["cart"]) == "t"


def test_easy_walks_into_a_trap_that_an_everyday_word_sets():
    words = "goose gooses goblin goblins"
    played = [choice.move.text for choice in choices("easy", words, "go", common=words.split())]
    assert played.count("o") > 25


def test_a_beginner_beats_easy_a_little_more_often_than_not():
    arena = Arena(load_dictionary(), 4, 2, Random(0))
    beginner = arena.person(load_dictionary(WORDLISTS / "easy.txt"))
    assert 0.5 < arena.share_won(beginner, arena.bot(choose, "easy"), 1500) < 0.6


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
    assert "letter 7" in reasons("hard", "goose gorilla", "go").pop()


def test_hard_counts_the_sides():
    assert letters("hard", "goose goblin", "go", sides=2) == "b"
    assert letters("hard", "goose goblin", "go", sides=3) == "o"


def test_hard_names_the_word_that_it_leans_on_and_a_common_one_if_it_can():
    assert all("goal" in why for why in reasons("hard", "goal goby", "go", common=["goal"]))
    assert all("vraisemblances" in why for why in reasons("hard", "vraisemblances", "vr"))


def test_hard_asks_for_superghost_to_be_solved_and_waits():
    jobs, dictionary = [], Dictionary(["goal"])
    sight = Sight({"fragment": "oa"}, {"min_length": 4, "ends": "both"}, 2, jobs.append)
    assert choose("medium", sight, dictionary, Random(0))
    assert jobs == []
    assert choose("hard", sight, dictionary, Random(0)) is None
    jobs.pop()()
    assert choose("hard", sight, dictionary, Random(0)).move.text in "gl"


def test_the_better_the_level_the_better_it_tells_a_bluff_from_a_rare_word():
    easy, medium, hard = (challenges(level, "ghoul", "gx") for level in LEVELS)
    assert 0 < easy < medium < hard == 30
    easy, medium, hard = (challenges(level, "ghoul", "gh") for level in LEVELS)
    assert 30 > easy > medium > hard == 0


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_trapped_bot_bluffs_plausibly_and_its_reason_gives_nothing_away(level):
    words = {"words": "ghost rose", "common": ["ghost", "rose"], "may_challenge": True}
    assert moves(level, fragment="ghos", **words) == {Move("letter", "e")}
    assert reasons(level, fragment="ghos", **words) == reasons(level, fragment="gh", **words)


def test_easy_never_thinks_of_bluffing():
    assert letters("easy", "ghost", "ghos", common=["ghost"], may_challenge=True) == "t"


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.text("abc", min_size=2, max_size=7), max_size=8), st.integers(2, 3))
def test_hard_never_loses_a_round_of_superghost_that_it_can_force(words, sides):
    arena = Arena(Dictionary(words), 3, sides, Random(0), "both")
    won, chances = arena.forced_rounds(arena.bot(choose, "hard"), arena.person(arena.dictionary), 6)
    assert won == chances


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
        assert not any("rape" in reason for reason in reasons(level, "raped", "r"))

    def test_names_only_a_word_that_can_be_reached(self, level):
        said = reasons(level, "bough bought", "bo", common=["bought"])
        assert not any("bought" in reason for reason in said)

    def test_plays_in_front_when_only_that_is_safe(self, level):
        assert moves(level, "ghost", "ost", ends="both") == {Move("letter", "h", "left")}

    def test_answers_a_challenge_or_owns_up(self, level):
        asked = {"challenge": {"challenger": "a", "challenged": "b"}}
        assert moves(level, "ghost", "gh", **asked) == {Move("guess", "ghost")}
        assert moves(level, "ghost", "os", ends="both", **asked) == {Move("guess", "ghost")}
        assert moves(level, "ghost", "gx", **asked) == {Move("skip")}

    def test_never_challenges_a_common_word_or_out_of_turn(self, level):
        assert challenges(level, "ghost", "gh", common=["ghost"]) == 0
        assert Move("challenge") not in moves(level, "ghost", "gx", may_challenge=False)


def test_levels_are_ordered_on_the_bundled_dictionary():
    arena = Arena(load_dictionary(), 4, 2, Random(0))
    prepare(arena.dictionary)
    easy, medium, hard = (arena.bot(choose, level) for level in LEVELS)
    assert arena.share_won(hard, medium, 40) > 0.75
    assert arena.share_won(medium, easy, 100) > 0.6
