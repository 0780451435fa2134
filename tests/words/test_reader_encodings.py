"""Short files, where there is little to guess an encoding from."""

import pytest

from game.paths import WORDLISTS
from game.phrases import english
from game.words.reader import ENCODINGS, read_words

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
    "Korean": "물 책 나무 학교 사과 고양이 선생님 친구 가방 바다 하늘",
    "Chinese": "熊猫 雨伞 铅笔 学校 你好 谢谢 老师 朋友 苹果 水 中国 电脑",
    "Traditional": "熊貓 雨傘 鉛筆 學校 你好 謝謝 老師 朋友",
    "Thai": "แมว โรงเรียน หนังสือ น้ำ เพื่อน ขอบคุณ",
}
WESTERN = ("French", "Spanish", "German", "Portuguese", "Swedish")
COMMON = [
    *((language, "cp1252") for language in WESTERN),
    ("Russian", "cp1251"),
    ("Greek", "cp1253"),
]
EAST_ASIAN = [
    ("Korean", "cp949"),
    ("Chinese", "gbk"),
    ("Traditional", "big5"),
    ("Japanese", "cp932"),
    ("Japanese", "euc_jp"),
]
RARER = [
    *((language, "mac_roman") for language in WESTERN),
    ("Russian", "koi8_r"),
    ("Russian", "cp866"),
    ("Ukrainian", "cp1251"),
    ("Polish", "cp1250"),
    ("Czech", "cp1250"),
    ("Turkish", "cp1254"),
    ("Hebrew", "cp1255"),
    ("Arabic", "cp1256"),
    ("Thai", "cp874"),
    *EAST_ASIAN,
]


def words_of(data):
    return [entry.word for entry in read_words(data).words]


@pytest.mark.parametrize(("language", "encoding"), COMMON + RARER)
def test_a_few_words_in_a_code_page(language, encoding):
    words = LISTS[language].split()
    assert words_of("\r\n".join(words).encode(encoding)) == words


@pytest.mark.parametrize(("language", "encoding"), COMMON + RARER)
def test_one_word_is_too_little_to_go_by_so_another_encoding_is_offered(language, encoding):
    word = LISTS[language].split()[0]
    reading = read_words(f"{word},clue\r\ncat,pet".encode(encoding))
    assert reading.chosen.encoding in ENCODINGS
    assert "encoding" in [remark.choice for remark in reading.remarks if remark.unsure]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("language", ["French", "Russian", "Greek", "Japanese"])
def test_unicode_with_or_without_a_byte_order_mark(language, encoding, mark):
    words = LISTS[language].split()
    assert words_of((mark + "\r\n".join(words)).encode(encoding)) == words


def test_curly_quotes_alone_mean_windows():
    [entry] = read_words("cat – a “pet” that isn’t a dog…".encode("cp1252")).words
    assert entry.clue == "a “pet” that isn’t a dog…"


@pytest.mark.parametrize("course", ["animals", "food", "science"])
@pytest.mark.parametrize(
    "row", ["café\tfor coffee", "façade\ta front", "half\t½ of it", "boil\tat 100°C", "dash\ta—b"]
)
def test_an_english_list_from_windows_with_one_sign_outside_ascii(course, row):
    lines = (WORDLISTS / f"{course}.txt").read_text(encoding="utf-8").splitlines()
    text = "\r\n".join([*lines[:30], row])
    assert read_words(text.encode("cp1252")).words == read_words(text.encode()).words


@pytest.mark.parametrize(("words", "encoding"), [("Zoë naïve", "cp1252"), ("Tür schön", "cp850")])
def test_a_wrong_guess_is_doubted_until_the_encoding_is_chosen(words, encoding):
    data = "\r\n".join(words.split()).encode(encoding)
    assert "encoding" in [remark.choice for remark in read_words(data).remarks if remark.unsure]
    assert [entry.word for entry in read_words(data, encoding=encoding).words] == words.split()


def test_a_guessed_encoding_is_noted():
    [note] = read_words("кошка".encode("cp1251")).remarks
    assert "Cyrillic (Windows)" in english(note.phrase)
    assert (note.choice, note.unsure) == ("encoding", True)


@pytest.mark.parametrize("encoding", [*ENCODINGS, "GBK", "latin-1", "windows-1251"])
def test_the_encoding_can_be_chosen(encoding):
    fitting = [
        word
        for word in " ".join(LISTS.values()).split()
        if word.encode(encoding, "ignore").decode(encoding) == word
    ]
    reading = read_words("\n".join(fitting[-2:]).encode(encoding), encoding=encoding)
    assert [entry.word for entry in reading.words] == fitting[-2:]
    assert "encoding" not in [remark.choice for remark in reading.remarks]


def test_one_damaged_byte_costs_one_word():
    reading = read_words("élève\nété\n".encode() + b"caf\xc3")
    assert [entry.word for entry in reading.words] == ["élève", "été"]
    assert english(reading.skipped[0].phrase) == "The word has a damaged character."
