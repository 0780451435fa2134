from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.bots_hangman import count_solved
from game.bots import lookahead
from game.bots.hangman import choose
from game.bots.strategy import Sight
from game.phrases import english
from game.rules.moves import Move
from game.words import letters
from game.words.dictionary import Dictionary, load_dictionary
from game.words.entries import Entry
from game.words.languages import LANGUAGES
from tests.support.hangman import Round

LEVELS = ["easy", "medium", "hard"]


def ask(level, words, blanks, guessed="", *, common=(), accents="ignore", lives=6, **changes):
    shown = {letters.Spelling(accents == "strict").key(char) for char in blanks}
    misses = [key for key in guessed if key not in shown]
    board = {
        "blanks": letters.characters(blanks),
        "guessed": list(guessed),
        "misses": misses,
        "wrong_words": [],
        "strikes": len(misses) + len(changes.get("wrong_words", [])),
        "alphabet": letters.LATIN,
    } | changes
    sight = Sight(board, {"accents": accents, "max_strikes": board["strikes"] + lives}, 2)
    return choose(level, sight, Dictionary(words.split(), common), Random(0))


def test_easy_goes_by_frequency_whatever_the_board():
    assert ask("easy", "buzz", "_uzz", "euz").move == Move("letter", "a")


def test_medium_filters_the_common_words():
    choice = ask("medium", "buzz fuzz", "_uzz", "uz", common=["fuzz"])
    assert choice.move == Move("letter", "f")
    assert english(choice.why) == "One everyday word fits, and f is in it."


def test_hard_counts_the_words_that_fit_without_naming_them():
    assert (
        english(ask("hard", "bat cat cot", "__t", "t").why) == "3 words fit, and a is in 2 of them."
    )


def test_hard_prefers_a_common_word():
    assert ask("hard", "houri house", "hou__", "hou", common=["house"]).move.text in "es"


@pytest.mark.parametrize(
    ("words", "blanks", "guessed", "answer"),
    [
        ("banana bazaar", "_a_a_a", "a", "banana"),
        ("bat cat", "_at", "atb", "cat"),
        ("tat cat", "_at", "at", "cat"),
        ("ice cream", "Ic_ cr___!", "icr", "Ice cream!"),
        ("cafe", "c__é (m.)", "ce", "café (m.)"),
    ],
)
def test_hard_solves_when_one_answer_is_left(words, blanks, guessed, answer):
    assert ask("hard", words, blanks, guessed).move == Move("guess", answer)


def test_a_strict_accent_matches_no_dictionary_word():
    assert "No word" in english(ask("hard", "cafe", "c__é", "cé", accents="strict").why)


def test_a_wrong_word_is_ruled_out():
    assert ask("hard", "bat cat", "_at", "at", wrong_words=["bat"]).move == Move("guess", "cat")
    assert ask("hard", "cat", "_at", "at", wrong_words=["cat"]).move.kind == "letter"
    assert ask("hard", "cat", "a _at", "at", wrong_words=["acat"]).move.kind == "letter"


def test_does_not_risk_repeating_a_guess_that_the_room_kept_quiet():
    assert ask("hard", "cat", "a _at", "at", strikes=1).move == Move("letter", "c")
    assert ask("hard", "cat", "_at", "at", strikes=1).move == Move("guess", "cat")


@pytest.mark.parametrize("blanks", ["ra_ed", "a ra_ed"])
def test_never_guesses_an_unsuitable_word(blanks):
    choice = ask("hard", "raped", blanks, "raed")
    assert choice.move.kind == "letter"
    assert "raped" not in english(choice.why)


@pytest.mark.parametrize("level", LEVELS)
def test_keeps_to_the_script_of_the_word(level):
    russian = LANGUAGES["ru"].alphabet
    mixed = letters.LATIN + russian
    assert ask(level, "cat", "___", alphabet=russian).move == Move("letter", "о")
    assert ask(level, "cat", "_о_", "о", alphabet=mixed).move == Move("letter", "е")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("accents", ["ignore", "strict"])
@pytest.mark.parametrize("language", ["auto", "tr", "de"])
def test_finds_any_word_without_a_refused_move(level, accents, language):
    secrets = "péremption,le chat (m.),a (b) coal,Straße,Işık,niño,ёжик,λόγος,猫と犬,हिंदी,R2-D2,"
    secrets += "מים,أسد,น้ำ,닭,がっこう,テレビ,T恤"
    dictionary = Dictionary(["chat", "coat", "nino"], ["chat"])
    for secret in secrets.split(","):
        played = Round(Entry(secret), accents=accents, language=language, max_strikes=200)
        while not played.ending:
            sight = Sight(played.view, played.context.settings, 1)
            assert played.refusal_of(choose(level, sight, dictionary, Random(0)).move) is None
        assert played.ending.solved


def test_leaves_its_english_dictionary_out_of_another_language():
    assert ask("hard", "chat", "ch_t", "cht", language="fr").move == Move("letter", "e")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text("abcdxy", min_size=2, max_size=4), max_size=30), st.sampled_from(LEVELS))
def test_finishes_every_round_known_word_or_not(words, level):
    dictionary = Dictionary(words[::2], common=words[::4])
    assert count_solved(choose, level, dictionary, words, max_strikes=26) == len(words)


@pytest.fixture(scope="module")
def bundled():
    return load_dictionary()


def test_looking_ahead_solves_more_than_the_likeliest_letter(bundled, monkeypatch):
    family = Dictionary(word for word in bundled if len(word) == 5 and word[1] == "a")
    looking_ahead = count_solved(choose, "hard", family, family)
    monkeypatch.setattr(lookahead, "MOST_WORDS", 0)
    assert looking_ahead > count_solved(choose, "hard", family, family)


def test_levels_are_ordered_on_the_bundled_dictionary(bundled):
    secrets = Random(0).sample(list(bundled), 150)
    easy, medium, hard = (count_solved(choose, level, bundled, secrets) for level in LEVELS)
    assert easy < medium < 130 < hard
