import pytest

from game.words.languages import is_language_tag, language_of, suggest_language


@pytest.mark.parametrize(
    ("words", "tag"),
    [
        ("der Hund, die Katze, laufen", "de"),
        ("Größe, Tür, Haus", "de"),
        ("la maison, l’eau, le chat", "fr"),
        ("la casa, el perro, niño", "es"),
        ("la casa, il cane, città", "it"),
        ("pão, coração, casa", "pt"),
        ("en björn, ett år, äpple", "sv"),
        ("İzmir, kapı, göz", "tr"),
        ("żółw, książka", "pl"),
        ("nước, trường", "vi"),
        ("to run, to eat, house", "en"),
        ("кот (masculine), собака (feminine)", "ru"),
        ("кіт, їжак", "uk"),
        ("σπίτι", "el"),
        ("כלב", "he"),
        ("كتاب, مدرسة", "ar"),
        ("پدر, گربه", "fa"),
        ("पानी", "hi"),
        ("แมว", "th"),
        ("나무", "ko"),
        ("学生, 先生, 食べる", "ja"),
        ("学生, 老师", "zh"),
        ("oak, elm, ash", None),
        ("café" + ", tea" * 20, None),
        ("বই", None),
        ("123", None),
    ],
)
def test_a_list_suggests_its_language(words, tag):
    assert suggest_language(words.split(", ")) == tag


def test_an_empty_list_suggests_nothing():
    assert suggest_language([]) is None


def test_only_the_shape_of_a_tag_is_checked():
    assert all(map(is_language_tag, ["de", "pt-BR", "zh-Hant-TW", "haw", "es-419"]))
    bad = ["", "auto", "German", "de_DE", "de-", "de\n", "<b>", "en" + "-abcdefgh" * 5, None, 3]
    assert not any(map(is_language_tag, bad))


def test_a_region_does_not_change_the_language():
    assert language_of("DE-at").tag == "de"
    assert language_of("haw") is None
