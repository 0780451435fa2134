from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.words.blocklists import read_terms
from game.words.filter import is_blocked, is_rude, is_unsuitable

SAMPLES = Path(__file__).parent.parent / "fixtures" / "filter"
DISGUISES = ["plain", "run-together", "spaced", "stretched", "symbols", "look-alike"]
KINDS = [*DISGUISES, "other-languages"]


def samples(name):
    lines = (SAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    assert lines
    return lines


@pytest.mark.parametrize("disguise", KINDS)
def test_rude_text_is_caught(disguise):
    assert [text for text in samples(f"rude-{disguise}") if not is_rude(text)] == []


@pytest.mark.parametrize("disguise", KINDS)
def test_rude_text_is_caught_inside_a_sentence(disguise):
    sentences = [f"Well then, {text} said Cassandra." for text in samples(f"rude-{disguise}")]
    assert [text for text in sentences if not is_rude(text)] == []


@pytest.mark.parametrize("kind", ["names", "chat", "names-other-languages"])
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_real_names_and_ordinary_chat_pass(kind, case):
    assert [text for text in samples(kind) if is_rude(case(text))] == []


def test_every_listed_word_is_rude_unless_it_is_also_a_name():
    listed = read_terms("blocked") | read_terms("rude") | read_terms("rude-roots")
    passed = {term for term in listed if not is_rude(term.replace("-", " "))}
    assert passed == {"abo", "hebe", "lesbos", "mong", "negros"}


def test_every_listed_word_of_another_language_is_rude():
    listed = (term.replace("-", " ").rstrip("*") for term in read_terms("rude-other-languages"))
    assert [term for term in listed if not is_rude(term)] == []


@pytest.mark.parametrize("word", ["fuck", "FUCKING", "Bitches", "shitty", "niggers", "wanked"])
def test_slurs_and_obscenities_are_blocked_in_every_form(word):
    assert is_blocked(word)
    assert is_unsuitable(word)


@pytest.mark.parametrize("word", ["raped", "Rapist", "suicide", "heroin", "penis", "tortured"])
def test_grim_words_may_be_played_but_are_never_volunteered(word):
    assert not is_blocked(word)
    assert is_unsuitable(word)


@pytest.mark.parametrize(
    "word", ["", "grape", "class", "cocktail", "heroine", "spices", "butter", "therapist", "skill"]
)
def test_innocent_words_are_neither_blocked_nor_unsuitable(word):
    assert not is_blocked(word)
    assert not is_unsuitable(word)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=300))
def test_no_text_hides_a_rude_word_that_follows_it(noise):
    assert is_rude(f"{noise} fuck")


@pytest.mark.parametrize("unit", ["a", "a ", "1", "*", "!", ". ", "big", "sh", "\ud800", "\u0301"])
def test_long_repetitive_text_passes(unit):
    assert not is_rude(unit * 300)
