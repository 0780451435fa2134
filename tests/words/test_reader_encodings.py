"""Short files, where there is little to guess an encoding from."""

import pytest

from game.words.reader import read_words

LISTS = {
    "French": "élève garçon fenêtre cœur été château Noël",
    "Spanish": "niño canción árbol pingüino ¿qué? mañana corazón",
    "German": "Mädchen Straße Übung schön Tür Äpfel größer",
    "Portuguese": "coração maçã avô irmão você",
    "Swedish": "sjö både äpple fågel",
    "Russian": "кошка собака дом школа ёлка Москва учитель хлеб",
    "Ukrainian": "кішка їжак Україна школа",
    "Greek": "γάτα σκύλος σπίτι θάλασσα Αθήνα νερό βιβλίο ήλιος",
    "Polish": "książka żółw dziękuję łąka",
    "Czech": "kočka příliš děkuji čtyři",
    "Turkish": "ışık öğretmen kuş ağaç",
    "Hebrew": "שלום חתול מים ספר",
    "Arabic": "كتاب مدرسة قلم بيت",
    "Japanese": "ねこ 学校 せんせい ありがとう 図書館 でんしゃ ともだち",
}
WESTERN = ("French", "Spanish", "German", "Portuguese", "Swedish")
COMMON = [
    *((language, "cp1252") for language in WESTERN),
    ("Russian", "cp1251"),
    ("Greek", "cp1253"),
]
RARER = [
    *((language, "mac_roman") for language in WESTERN),
    ("German", "cp850"),
    ("Spanish", "cp850"),
    ("Russian", "koi8_r"),
    ("Russian", "cp866"),
    ("Ukrainian", "cp1251"),
    ("Polish", "cp1250"),
    ("Czech", "cp1250"),
    ("Turkish", "cp1254"),
    ("Hebrew", "cp1255"),
    ("Arabic", "cp1256"),
    ("Japanese", "cp932"),
]


def words_of(data):
    return [entry.word for entry in read_words(data).words]


@pytest.mark.parametrize(("language", "encoding"), COMMON + RARER)
def test_a_few_words_in_a_code_page(language, encoding):
    words = LISTS[language].split()
    assert words_of("\r\n".join(words).encode(encoding)) == words


@pytest.mark.parametrize(("language", "encoding"), COMMON)
def test_a_single_word_in_a_common_code_page(language, encoding):
    words = LISTS[language].split()
    assert [words_of(word.encode(encoding))[0] for word in words] == words


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("language", ["French", "Russian", "Greek", "Japanese"])
def test_unicode_with_or_without_a_byte_order_mark(language, encoding, mark):
    words = LISTS[language].split()
    assert words_of((mark + "\r\n".join(words)).encode(encoding)) == words


def test_curly_quotes_alone_mean_windows():
    [entry] = read_words("cat – a “pet” that isn’t a dog…".encode("cp1252")).words
    assert entry.clue == "a “pet” that isn’t a dog…"


def test_a_guessed_encoding_is_noted():
    assert "Cyrillic (Windows)" in read_words("кошка".encode("cp1251")).notes[0]


def test_utf8_that_excel_saved_twice_is_mended():
    assert words_of("élève\ncœur".encode().decode("cp1252").encode()) == ["élève", "cœur"]


def test_one_damaged_byte_costs_one_word():
    reading = read_words("élève\nété\n".encode() + b"caf\xc3")
    assert [entry.word for entry in reading.words] == ["élève", "été"]
    assert reading.skipped[0].reason == "the word has a damaged character"
