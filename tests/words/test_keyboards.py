import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.words import keyboards
from game.words.languages import LANGUAGES, spelling_of
from game.words.letters import LATIN, characters, is_letter


def needed_by(word, spelling):
    return "".join(key for group in spelling.slots(word) for _, key in group if key)


def keys_for(word, *others, language="auto", strict=False):
    words = [word, *others]
    used = keyboards.letters_of(words)
    spelling = spelling_of(language, strict=strict, katakana=keyboards.wants_katakana(used))
    stock = keyboards.stock_keys(used, len(words), spelling)
    keys = keyboards.keyboard(needed_by(word, spelling), stock, spelling)
    assert set(needed_by(word, spelling)) <= set(keys)
    assert characters(keys) == list(dict.fromkeys(keys))
    return keys


@pytest.mark.parametrize(
    ("language", "word", "keys"),
    [
        ("auto", "élève", LATIN),
        ("es", "casa", "abcdefghijklmnñopqrstuvwxyz"),
        ("sv-FI", "hus", LATIN + "åäö"),
        ("da", "hus", LATIN + "æøå"),
        ("tr", "Irmak", "abcçdefgğhıijklmnoöprsştuüvyz"),
        ("auto", "кот (m.)", "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
        ("ru", "кот", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
        ("auto", "שלום", "אבגדהוזחטיכלמנסעפצקרשת"),
        ("fa", "كيف", LANGUAGES["fa"].alphabet),
    ],
)
def test_a_language_gives_its_keys_in_its_order(language, word, keys):
    assert keys_for(word, language=language) == keys


@pytest.mark.parametrize("tag", [tag for tag, each in LANGUAGES.items() if each.alphabet])
def test_every_letter_of_an_alphabet_is_its_own_key(tag):
    language = LANGUAGES[tag]
    assert keys_for(language.alphabet + language.accented, language=tag) == language.alphabet
    strict = keys_for(language.alphabet[0], language=tag, strict=True)
    assert strict == language.alphabet + language.accented


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        "כלב ספר מים",
        "كتاب أسد مدرسة",
        "ねこ がっこう さくら",
        "テレビ パン コーヒー",
        "나무 닭 사과",
        "पानी दूध घर",
        "น้ำ แมว",
        "λόγος νερό",
        "বই মাছ",
    ],
)
def test_a_list_of_one_word_has_the_same_keys_whatever_the_word(words, strict):
    [keys] = {keys_for(word, strict=strict) for word in words.split()}
    assert len(keys) >= 22


def test_an_unusual_letter_of_a_short_list_hides_among_others():
    assert keys_for("niño") == keys_for("cœur") == keys_for("Straße") == keys_for("søn")
    assert set("àçéèêô") < set(keys_for("élève", strict=True))
    assert keys_for("niño", *["casa"] * 20) == LATIN + "ñ"


@pytest.mark.parametrize("word", ["猫", "图书馆", "食べる", "ሰላም"])
def test_a_large_script_deals_thirty_keys_and_the_same_ones_at_each_try(word):
    assert len(keys_for(word)) == 30
    assert keys_for(word) == keys_for(word)


def test_decoys_come_from_the_list_first():
    assert set("蘋果香蕉") < set(keys_for("葡萄", "蘋果", "香蕉"))


def test_a_long_phrase_still_has_decoys():
    phrase = "".join(map(chr, range(0x5000, 0x5000 + 40)))
    assert len(keys_for(phrase)) == 50


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.text(st.characters(categories=["L", "M", "Ps", "Pe"]), min_size=1, max_size=6),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["auto", *LANGUAGES]),
    st.booleans(),
)
def test_any_word_can_be_spelled_with_its_keys(words, language, strict):
    assert all(map(is_letter, keys_for(*words, language=language, strict=strict)))
