import json
from pathlib import Path

import pytest

from game.words.entries import Entry
from game.words.judge import Judge

SAMPLES = json.loads((Path(__file__).parents[1] / "fixtures/play/answers.json").read_text("utf-8"))


def verdict(guess, word, language="auto", *, clue="a clue", others=(), **settings):
    entry = word if isinstance(word, Entry) else Entry(word, clue)
    entries = [entry, *(Entry(other, f"clue for {other}") for other in others)]
    return Judge(entries, language, **settings).verdict(guess, entry)


@pytest.mark.parametrize("set_language", [True, False])
@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: case["guess"])
def test_the_samples(case, set_language):
    entries = [Entry(**word) for word in case["words"]]
    judge = Judge(entries, case["language"] if set_language else "auto")
    assert {judge.verdict(case["guess"], entry) == "right" for entry in entries} == {case["right"]}


@pytest.mark.parametrize(
    ("language", "word", "guesses"),
    [
        ("en", "we're", ["We’re", "we´re", "we`re", "  we're. ", "“we're”"]),
        ("en", "a lot", ["A  LOT", "a\u00a0lot", "a\u3000lot"]),
        ("en", "H₂O", ["h2o", "Ｈ２Ｏ"]),
        ("en", "X-ray", ["x ray", "xray", "x–ray", "an x-ray"]),
        ("en", "colo(u)r", ["color", "colour"]),
        ("en", "to give sb. sth.", ["give", "to give sb", "give somebody something"]),
        ("en", "to rely on sb./sth.", ["rely on", "to rely on sth."]),
        ("en", "the dog", ["dog"]),
        ("en", "apple", ["an apple", "the apple"]),
        ("en-GB", "encyclopædia", ["encyclopaedia"]),
        ("fr", "le coeur", ["le cœur"]),
        ("fr", "l’eau", ["l'eau", "l' eau"]),
        ("fr", "heureux/euse", ["heureux", "heureuse", "heureux/euse"]),
        ("fr", "aider qn", ["aider"]),
        ("fr", "ne ... pas", ["ne pas", "ne…pas"]),
        ("fr", "un(e) ami(e)", ["un ami", "une amie"]),
        ("de", "(sich) freuen (auf)", ["freuen", "freuen auf", "(sich) freuen", "sich freuen auf"]),
        ("de", "die Lampe, -n", ["die Lampe"]),
        ("de", "der Apfel, ¨", ["der Apfel"]),
        ("de", "jdm. helfen", ["helfen"]),
        ("de", "die Straße", ["DIE STRASSE"]),
        ("es", "el/la profesor/a", ["el profesor", "la profesora"]),
        ("es", "cansado, -a", ["cansado", "cansada"]),
        ("es", Entry("cansado", "tired", note="a"), ["cansada"]),
        ("es", "¿Qué tal?", ["qué tal"]),
        ("ru", "ёлка", ["елка", "Ёлка"]),
        ("tr", "ılık", ["ILIK"]),
        ("ja", "しずか（な）", ["しずかな", "しずか(な)"]),
        ("ar", "كِتاب", ["كتاب"]),
    ],
)
def test_what_is_right(language, word, guesses):
    assert {guess: verdict(guess, word, language) for guess in guesses} == dict.fromkeys(
        guesses, "right"
    )


@pytest.mark.parametrize(
    ("language", "word", "guess", "slip"),
    [
        ("es", "habló", "hablo", "accent"),
        ("fr", "élève", "eleve", "accent"),
        ("de", "die Brücke", "die Bruecke", "accent"),
        ("auto", "Brücke", "Bruecke", "accent"),
        ("de", "der Koffer", "Koffer", "article"),
        ("fr", "l'école", "ecole", "article"),
        ("pt", "a casa", "casa", "article"),
        ("es", "el año", "el ano", "spelling"),
        ("de", "schön", "schon", "spelling"),
        ("en", "address", "adress", "spelling"),
        ("en", "receive", "recieve", "spelling"),
        ("en", "we're", "were", "spelling"),
        ("en", "a lot", "alot", "spelling"),
        ("en", "swim", "to swin", "spelling"),
        ("ko", "사과", "사괴", "spelling"),
    ],
)
def test_one_slip_is_nearly_and_only_some_solve_hangman(language, word, guess, slip):
    entry = Entry(word, "a clue")
    judge = Judge([entry], language)
    assert (judge.verdict(guess, entry), judge.slip(guess, entry)) == ("nearly", slip)
    assert judge.solves(guess, entry) == (slip != "spelling")


@pytest.mark.parametrize(
    ("language", "word", "guess"),
    [
        ("en", "Type 1 diabetes", "Type 2 diabetes"),
        ("en", "3.5 mm", "35 m"),
        ("en", "C++", "C"),
        ("en", "a lot", "lot"),
        ("en", "to the left", "the left"),
        ("en", "The Hague", "Hague"),
        ("en", "to run", "the run"),
        ("en", "km/h", "km"),
        ("en", "address", "adres"),
        ("en", "(to) go", "to"),
        ("en", "cat", "..."),
        ("de", "der Koffer", "die Koffer"),
        ("de", "der Koffer", "Kofer"),
        ("de", "schwimmen", "to schwimmen"),
        ("es", "el/la profesor/a", "los profesora"),
        ("zh", "猫", "犬"),
    ],
)
def test_what_is_wrong(language, word, guess):
    assert verdict(guess, word, language) == "wrong"


@pytest.mark.parametrize(
    ("word", "guess"),
    [("habló", "hablo"), ("affect", "effect"), ("we're", "were"), ("few", "a few")],
)
def test_another_word_of_the_list_is_wrong(word, guess):
    assert verdict(guess, word, "en") != "wrong"
    assert verdict(guess, word, "en", others=[guess]) == "wrong"


@pytest.mark.parametrize(
    ("accents", "articles", "verdicts"),
    [
        ("ignore", "optional", ["right", "right", "right"]),
        ("ignore", "nearly", ["right", "nearly", "nearly"]),
        ("nearly", "optional", ["nearly", "right", "nearly"]),
        ("strict", "nearly", ["wrong", "nearly", "wrong"]),
        ("nearly", "required", ["nearly", "wrong", "wrong"]),
    ],
)
def test_the_settings(accents, articles, verdicts):
    guesses = ["le velo", "vélo", "velo"]
    settings = {"accents": accents, "articles": articles}
    assert [verdict(guess, "le vélo", "fr", **settings) for guess in guesses] == verdicts


def test_a_list_without_clues_is_spelled_as_it_is_written():
    assert verdict("run", "to run", "en", clue=None) == "nearly"
    assert verdict("to swim", "swim", "en", clue=None) == "wrong"


def test_a_synonym_is_right_only_where_the_clue_is_the_question():
    begin, start = Entry("begin", "anfangen"), Entry("commence", "Anfangen")
    judge = Judge([begin, start], "en")
    assert judge.verdict("commence", begin) == "right"
    assert judge.verdict("comence", begin) == "nearly"
    assert judge.verdict("commence", begin, synonyms=False) == "wrong"


def test_a_topic_is_not_a_meaning():
    words = ["cat", "dog", "horse", "cow", "sheep", "goat", "mouse"]
    animals = [Entry(word, "animal") for word in words]
    assert Judge(animals, "en").verdict("horse", animals[0]) == "wrong"


@pytest.mark.parametrize(
    ("other", "also_right"),
    [
        (Entry("beginnen", "to begin, to start"), True),
        (Entry("starten", "start (a car)"), True),
        (Entry("anfangen", "to do"), True),
        (Entry("loslegen", "to get going", also=("anfangen",)), True),
        (Entry("aufhören", "to stop"), False),
    ],
)
def test_which_entries_cannot_be_wrong_choices(other, also_right):
    entry = Entry("anfangen", "to start")
    judge = Judge([entry, other], "de")
    assert judge.also_right(other, entry) == judge.also_right(entry, other) == also_right


@pytest.mark.parametrize(
    ("word", "clue", "shown"),
    [
        ("der April", "April", "April"),
        ("das Hotel", "the hotel", "the hotel"),
        ("der Park", "park (m.)", "park (m.)"),
        ("der Park", "park, garden", "___, garden"),
        ("planet", "A Planet, like other planets", "A ___, like other ___s"),
        ("élève", "un ELEVE studieux", "un ___ studieux"),
        ("le chat (m.)", "le chat dort", "___ dort"),
        ("X-ray", "an x ray, or xray", "an ___, or ___"),
        ("on", "iron sits on it", "iron sits ___ it"),
        ("cat", "cats in a category", "___s in a category"),
        ("cansado/a", "Ella está cansada", "Ella está ___"),
        ("H2O", "H2O is water", "___ is water"),
    ],
)
def test_a_clue_hides_its_word_but_always_says_something(word, clue, shown):
    entry = Entry(word, clue)
    assert Judge([entry]).masked_clue(entry) == shown


def test_a_gap_is_filled_by_what_was_taken_out():
    entry = Entry("der Koffer", "suitcase", sentence="Mein Koffer ist schwer.")
    judge = Judge([entry], "de")
    assert judge.gapped(entry) == "Mein ___ ist schwer."
    guesses = ("Koffer", "der Koffer", "Kofer", "Tasche")
    verdicts = [judge.gap_verdict(guess, entry) for guess in guesses]
    assert verdicts == ["right", "right", "nearly", "wrong"]
    assert judge.gapped(Entry("gehen", sentence="Er ging heim.")) is None


def test_the_difference_is_shown_from_the_closest_right_answer():
    entry = Entry("le vélo", "bike", also=("la bicyclette",))
    assert Judge([entry], "fr").closest("la biciclette", entry) == "la bicyclette"


def test_a_word_of_nothing_but_brackets_stays_quick_to_judge():
    assert verdict("ab", "ab" + "(c/d)" * 7) == "right"
