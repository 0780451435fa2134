import json
from pathlib import Path

import pytest

from game.questions.puzzle import Puzzle
from game.rules.moves import Move
from game.words.entries import Entry
from game.words.languages import suggest_language
from game.words.reader import read_words
from tests.support.hangman import Round
from tests.support.world import spell

SAMPLES = Path(__file__).parent.parent / "fixtures" / "play"
MOVES = json.loads((SAMPLES / "moves.json").read_text(encoding="utf-8"))


def alone(world, word, **changes):
    (ana,) = world.match(1, [word], **changes)
    return ana


def is_right(ana, kind, text):
    ana.ok(kind, **{"letter" if kind == "letter" else "word": text})
    return ana.last(kind)["correct"]


@pytest.mark.parametrize("suggested", [False, True])
@pytest.mark.parametrize("name", MOVES)
def test_the_sample_lists_play_properly(world, name, suggested):
    case, entries = MOVES[name], read_words((SAMPLES / name).read_bytes()).words
    language = suggest_language([entry.word for entry in entries]) if suggested else "auto"
    entry = next(each for each in entries if case.get("word", each.word).startswith(each.word))
    ana = alone(world, {"word": entry.word, "clue": entry.clue}, language=language)
    if "letter" in case:
        assert is_right(ana, "letter", case["letter"])
    elif "guess" in case:
        assert is_right(ana, "guess", case["guess"])
    elif "wrong" in case:
        assert not is_right(ana, "guess", case["wrong"])
    elif "hidden" in case:
        assert ana.match["clue"] == entry.clue.replace(case["hidden"], "___")
    else:
        assert ana.match["direction"] == case["check"]


@pytest.mark.parametrize(
    ("language", "word", "typed", "blanks"),
    [
        ("auto", "el año", "n", "__ ___"),
        ("auto", "el año", "Ñ", "__ _ñ_"),
        ("auto", "björn", "o", "__ö__"),
        ("sv", "björn", "o", "_____"),
        ("sv", "idé", "e", "__é"),
        ("de", "Füße", "Üẞ", "_üß_"),
        ("auto", "kapı", "i", "___ı"),
        ("auto", "İzmir", "ı", "İ__i_"),
        ("tr", "Işık", "i", "____"),
        ("tr", "Işık", "I", "I_ı_"),
        ("tr", "İzmir", "İ", "İ__i_"),
        ("ro", "ţară", "ț", "ţ___"),
        ("vi", "Việt", "e", "____"),
        ("vi", "Việt", "ê", "__ệ_"),
        ("auto", "ёж", "е", "ё_"),
        ("ru", "ёж", "е", "__"),
        ("auto", "מים", "ם", "מ_ם"),
        ("auto", "שָׁלוֹם", "ש", "שָׁ___"),
        ("auto", "أسد", "ا", "أ__"),
        ("auto", "كتاب", "ﺐ", "___ب"),
        ("auto", "पानी", "न", "_नी"),
        ("auto", "แมว", "แ", "แ__"),
        ("auto", "닭", "ㄱㄷ", "ㄷ__ㄱ"),
        ("auto", "がっこう", "かツ", "がっ__"),
        ("auto", "コーヒー", "ひ", "_ーヒー"),
        ("auto", "学生", "学", "学_"),
        ("auto", "cat", "Ｃ", "c__"),
    ],
)
def test_what_a_letter_fills(world, language, word, typed, blanks):
    ana = alone(world, word, language=language)
    spell(typed, ana)
    assert "".join(ana.match["blanks"]) == blanks
    assert set(ana.match["guessed"]) <= set(ana.match["alphabet"])


@pytest.mark.parametrize(
    ("language", "word", "right", "wrong"),
    [
        ("auto", "el año", "AÑO", "el ano"),
        ("de", "schön", "SCHÖN", "schon"),
        ("tr", "ılık", "ILIK", "ilik"),
        ("auto", "שָׁלוֹם", "שלום", "שלוש"),
        ("auto", "الكِتاب", "كتاب", "كتب"),
        ("auto", "किताब", "किताब", "कताब"),
        ("auto", "ข้าว", "ข้าว", "ขาว"),
        ("auto", "물", "물", "불"),
        ("auto", "かぎ", "かぎ", "かき"),
        ("auto", "ビール", "ビール", "ビル"),
        ("auto", "猫", "猫", "犬"),
        ("auto", "der Koffer", "koffer", "die Koffer"),
        ("auto", "Der Koffer", "koffer", "der"),
        ("auto", "die Lampe, -n", "Lampe", "der Lampe"),
        ("auto", "to run", "run", "the run"),
        ("auto", "l’eau", "eau", "la eau"),
        ("auto", "el/la estudiante", "la estudiante", "los estudiante"),
        ("auto", "Los Angeles", "los angeles", "Angeles"),
        ("auto", "ett äpple", "äpple", "en äpple"),
        ("nl", "het huis", "huis", "de huis"),
        ("en", "die out", "die out", "out"),
        ("fr", {"word": "le vélo", "also": ["la bicyclette"]}, "bicyclette", "le bicyclette"),
        ("ja", {"word": "猫", "also": ["ねこ", "neko"]}, "Neko", "いぬ"),
    ],
)
def test_which_guess_is_right(world, language, word, right, wrong):
    ana = alone(world, word, language=language)
    assert not is_right(ana, "guess", wrong)
    assert is_right(ana, "guess", right)


def test_an_article_can_be_required(world):
    ana = alone(world, {"word": "le vélo", "also": ["la bicyclette"]}, articles="required")
    assert not is_right(ana, "guess", "vélo")
    assert not is_right(ana, "guess", "bicyclette")
    assert is_right(ana, "guess", "la bicyclette")


def test_a_note_and_other_answers_show_only_when_the_round_ends(world):
    ana = alone(world, {"word": "le vélo", "note": "masc.", "also": ["la bécane"]})
    assert not any(text in str(ana.events("update")) for text in ("masc.", "bécane"))
    ana.ok("guess", word="vélo")
    ending = ana.last("round_end")
    assert (ending["note"], list(ending["also"])) == ("masc.", ["la bécane"])


@pytest.mark.parametrize(
    ("entry", "masked"),
    [
        ({"word": "der Koffer", "clue": "Der Koffer, mein Koffer"}, "___, mein ___"),
        ({"word": "to run", "clue": "She runs to brunch"}, "She ___s to brunch"),
        ({"word": "le vélo", "also": ["la bécane"], "clue": "ma bécane"}, "ma ___"),
        ({"word": "Straße", "clue": "die STRASSE da"}, "die ___ da"),
        ({"word": "猫", "clue": "私の猫です"}, "私の___です"),
        ({"word": "나무", "clue": "나무가 크다"}, "___가 크다"),
        ({"word": "كتاب", "clue": "هذا الكِتاب"}, "هذا ال___"),
        ({"word": "לחם", "clue": "הלחם טרי"}, "ה___ טרי"),
        ({"word": "पानी", "clue": "पान और पानी"}, "पान और ___"),
    ],
)
def test_a_clue_hides_every_right_answer(world, entry, masked):
    assert alone(world, entry, articles="required").match["clue"] == masked


def test_a_korean_syllable_shows_once_its_jamo_are_found(world):
    ana = alone(world, "한 개")
    spell("ㅎㄱㅐ", ana)
    assert ana.match["blanks"] == ["ㅎ", "_", "_", " ", "ㄱ", "ㅐ"]
    syllables = [(each["size"], each["text"]) for each in ana.match["syllables"]]
    assert syllables == [(3, None), (1, " "), (2, "개")]
    assert ana.refused("letter", letter="한") == "invalid"


@pytest.mark.parametrize(
    ("word", "letter"), [("кот (m.)", "c"), ("cat", "с"), ("나무", "n"), ("猫", "m"), ("כלב", "ب")]
)
def test_a_letter_of_another_script_costs_nothing(world, word, letter):
    ana = alone(world, word)
    assert ana.refused("letter", letter=letter) == "invalid"
    assert (ana.match["strikes"], ana.match["guessed"], ana.has_turn) == (0, [], True)


@pytest.mark.parametrize(
    ("setting", "word", "tag"),
    [
        ("pt-BR", "casa", "pt-BR"),
        ("auto", "banana", "en"),
        ("auto", "猫", "zh"),
        ("auto", "kapı", None),
        ("auto", "rafiki", None),
    ],
)
def test_the_board_names_its_language(world, setting, word, tag):
    assert alone(world, word, language=setting).match["language"] == tag


@pytest.mark.parametrize("value", ["", "German", "<b>", None, 3])
def test_a_language_must_be_a_tag(world, value):
    (ana,) = world.friends(1)
    assert ana.refused("settings", language=value) == "invalid"


@pytest.mark.parametrize("word", ["לחם", "나무", "kapı"])
def test_a_round_stored_with_a_key_for_each_character_plays_on(word):
    played = Round(Entry(word))
    game = played.game
    game.alphabet, game.deck = "".join(sorted(word)), [Entry(word)]
    game.puzzle = Puzzle(Entry(word), None, [(char, char) for char in word])
    assert [played.refusal_of(Move("letter", char)) for char in word] == [None] * len(word)
    assert played.ending.solved
    game.start_round(played.context)
    assert len(played.view["alphabet"]) >= 22
