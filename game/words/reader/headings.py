"""Knowing what is not a word: column headings, titles, bullets and numbering."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from babel import Locale

from game.words.languages import LANGUAGES
from game.words.reader.model import SAMPLE, Row, most


class Role(Enum):
    """What a column holds."""

    WORD = auto()
    CLUE = auto()
    LANGUAGE = auto()
    SUBJECT = auto()  # Either a word or a clue, as `Country` and `Capital` are.
    READING = auto()
    ARTICLE = auto()
    GRAMMAR = auto()
    ALSO = auto()
    SECTION = auto()
    SENTENCE = auto()
    WORD_CLASS = auto()
    OTHER = auto()


_ACCENTS = re.compile("[\u0300-\u036f]")


def _unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))


def folded(text: str) -> str:
    """Lower case, without accents or punctuation."""
    return " ".join(re.sub(r"[\W_]", " ", _unaccented(text)).split())


# English, then French, Spanish, German, Italian, Portuguese, Russian and Greek.
_NAMES = {
    Role.WORD: """word, words, term, terms, vocabulary, vocab, keyword, keywords, key word,
        key words, key term, key terms, vocabulary word, vocabulary words, vocabulary term,
        vocab word, spelling word, spelling words, headword, phrase, expression, concept, front,
        answer, mot, mots, terme, termes, vocabulaire, recto, réponse, palabra, palabras, término,
        términos, vocabulario, respuesta, wort, wörter, begriff, begriffe, vokabel, vokabeln,
        vorderseite, antwort, parola, parole, termine, palavra, palavras, termo, слово, слова,
        термин, термины, ответ, λέξη, λέξεις, όρος, όροι, απάντηση,
        response, solution, lemma, 単語, 单词, 生词, 词语, 단어""",
    Role.CLUE: """clue, clues, definition, definitions, def, meaning, meanings, hint, hints,
        translation, translations, description, explanation, gloss, back, question, indice, sens,
        signification, traduction, verso, definición, definiciones, significado, pista, traducción,
        descripción, pregunta, bedeutung, hinweis, übersetzung, erklärung, beschreibung, rückseite,
        frage, definizione, significato, traduzione, definição, tradução, dica, определение,
        значение, перевод, подсказка, описание, вопрос, ορισμός, σημασία, μετάφραση, ερμηνεία,
        περιγραφή, υπόδειξη, ερώτηση,
        prompt, cue, defs, translated, 意味, 意思, 释义, 뜻, 의미""",
    Role.SUBJECT: """text, name, noun, nouns, verb, verbs, adjective, infinitive, singular,
        source, target, original, foreign, native, character, characters, kana, hiragana, country,
        capital, capital city, city, state, element, symbol, nom, verbe, infinitif, pays, capitale,
        sustantivo, verbo, infinitivo, país, nomen, substantiv, infinitiv, land, hauptstadt""",
    Role.READING: """reading, pronunciation, pinyin, romaji, furigana, romanization, ipa,
        romanisation, transliteration, transcription, phonetic, phonetics, jyutping, zhuyin,
        prononciation, pronunciación, aussprache, lautschrift, транскрипция, 拼音, 読み, 발음""",
    Role.ARTICLE: "article, artikel, artículo, articolo, artigo, lidwoord",
    Role.GRAMMAR: """grammar, gender, plural, principal parts, genitive, forms, genre, pluriel,
        género, genus, geschlecht, mehrzahl, grammatik""",
    Role.ALSO: "also, also right, alternatives, other answers",
    Role.SECTION: """unit, chapter, lesson, week, section, deck, unité, chapitre, leçon, semaine,
        unidad, lección, semana, lektion, kapitel, woche, урок""",
    Role.SENTENCE: """example, examples, sentence, sentences, example sentence, sample sentence,
        context, usage, exemple, ejemplo, oración, beispiel, beispielsatz, satz, esempio, exemplo,
        пример, παράδειγμα, 例文, 例句""",
    Role.WORD_CLASS: "part of speech, pos, word class, word type, nature, wortart, часть речи",
    Role.OTHER: """no, nr, n, num, number, id, guid, index, rank, frequency, item, notes, note,
        notetype, comment, comments, tags, tag, type, tipo, category, topic, theme, group,
        continent, region, level, difficulty, synonym, synonyms, image, picture, audio, sound,
        date, page, marks, points, score, numéro, nummer, номер""",
}
# Besides a language's own name, and those that Babel has for it.
_OTHER_NAMES = {
    "en": "inglese inglês engels английский αγγλικά",
    "zh": "mandarin hanzi simplified traditional 汉字",
    **{"ja": "kanji 漢字", "ko": "hangul", "nb": "norwegian", "fa": "farsi"},
}
_IN_LOCALES = [Locale(locale).languages for locale in ("en", "fr", "es", "de")]
_TAGS = {
    folded(name): tag
    for tag, language in LANGUAGES.items()
    for name in (language.name, *_OTHER_NAMES.get(tag, "").split(), *(x[tag] for x in _IN_LOCALES))
}
_HEADINGS = dict.fromkeys(_TAGS, Role.LANGUAGE) | {
    folded(name): role for role, names in _NAMES.items() for name in names.split(",")
}
_LONGEST_HEADING = 40

_SECTION = (
    "unit|week|lesson|chapter|list|module|grade|year|part|section|topic|set|unite|semaine|lecon"
    "|chapitre|liste|unidad|semana|leccion|capitulo|tema|lektion|kapitel|woche|einheit|урок|тема"
    "|глава|ενοτητα|μαθημα|κεφαλαιο|day|wk|autumn|spring|summer|group|lezione|settimana|unita|licao|неделя"
)
_VOCABULARY = (
    "vocab|vocabulary|word ?list|spellings|spelling (?:list|words)|key (?:terms|words)|glossary"
    "|vocabulaire|vocabulario|vokabeln|wortschatz|wortliste|лексика|список слов|λεξιλογιο"
)
_NUMBERED_SECTION = re.compile(
    rf"\b(?:{_SECTION})\.? ?#?\d\d?(?!\d)|第.{{1,3}}[课課]"
    r"|\b(?:week|unit|lesson|chapter) (?:one|two|three|four|five|six|seven|eight|nine|ten|[ivx]+)\b"
)
_COMMENT = ("# ", "##", "//")
_NAMES_A_LIST = re.compile(rf"\b(?:{_VOCABULARY})\b")

# The private-use range is where Word keeps its Symbol and Wingdings bullets.
_CERTAIN = (
    r"[•◦▪▫■□●○‣⁃·∙☐✓✔➢➤►\uf000-\uf0ff]|[-*+–—>](?:\s\[[ xX]\])?(?=\s)|o(?=\t)"
    r"|[(#]?\d{1,4}(?:\.\d{1,2})*(?:\.?\)|\.-|[.:](?!\d)|\s[-–—](?=\s))"
)
# These may begin a real word (3 little pigs, E. coli, -ing), unless the whole list has them.
_DOUBTFUL = r"#?\d{1,4}(?:-\s?|\s)|\(?(?:[^\W\d]|[ivxl]{2,6}|[IVXL]{2,6})[.)]\s"
_TIGHT_BULLET = r"\*(?=[^*]*+$)|-(?=\w)"
_CERTAIN_MARKER = re.compile(rf"\s*+(?:{_CERTAIN})\s*+(?=[^,;|])")
_ANY_MARKER = re.compile(rf"\s*+(?:{_CERTAIN}|{_DOUBTFUL}|{_TIGHT_BULLET})\s*+(?=[^,;|])")
_OPENINGS = ("1 2", "a b", "i ii", "а б", "α β", "* *", "- -")


@lru_cache(maxsize=256)
def role_named(cell: str) -> Role | None:
    """What a column with this heading holds: `Term`, `French word` and `Word (French)` all say."""
    if len(cell) > _LONGEST_HEADING:
        return None
    name = folded(cell)
    if name in _HEADINGS:
        return _HEADINGS[name]
    name = folded(re.sub(r"\(.*\)", "", cell))
    roles = {_HEADINGS.get(part) for part in name.split()}
    if len(roles) > 1:
        roles -= {Role.LANGUAGE}
    if len(roles) > 1:
        roles -= {Role.SUBJECT}
    is_aside = roles & {Role.OTHER, Role.READING} or roles > {Role.SENTENCE}
    if is_aside and None not in roles:
        return Role.OTHER  # As in `Example translation` and `Word audio`.
    if cell.istitle() and _HEADINGS.get(name.rpartition(" ")[2]) is Role.CLUE:
        return Role.CLUE  # As in `Student-Friendly Definition`.
    # One known word twice over, as in `Word/Term`, but not a phrase such as `the meaning`.
    return _HEADINGS.get(name) or (roles.pop() if len(roles) == 1 else None)


def language_named(cell: str) -> str | None:
    """The tag of the language that a heading names."""
    return next((_TAGS[word] for word in folded(cell[:80]).split() if word in _TAGS), None)


def is_heading_row(row: Row) -> bool:
    """Whether a row names two columns. `word, a unit of language` and `word, mot` do not."""
    roles = [role_named(cell[: _LONGEST_HEADING + 1]) for cell in row.filled()]
    known = [role for role in roles if role]
    if len(known) == len(roles) > 2 and len(set(known)) > 1:
        return True
    if Role.WORD in known:
        known = [role for role in known if role is not Role.SUBJECT]
        return len(set(known)) > 1 or (len(roles) > 1 and row.filled()[0] in ("#", "№"))
    languages = known.count(Role.LANGUAGE)
    return languages > 1 or (languages == 1 and Role.CLUE in known)


def is_title(text: str) -> bool:
    """Whether text announces words, as `Unit 4`, `Animals:`, `# Space` or `Name: ___` do."""
    text = text[:200].strip()
    is_to_fill_in = text.endswith("___") and text[0].isupper()
    if is_to_fill_in or text.endswith((":", " Words", " Terms")) or text.startswith(_COMMENT):
        return True
    if " " not in text:
        return is_section(text)
    plain = _unaccented(text)
    return bool(_NUMBERED_SECTION.search(plain) or _NAMES_A_LIST.search(plain))


def is_numbered(title: str) -> bool:
    return bool(_NUMBERED_SECTION.search(_unaccented(title)))


def are_sections(cells: Sequence[str]) -> bool:
    """Whether cells are titles of one series: `Week 1`, `Week 2`, but not `week 1`, `semaine 1`."""
    titles = [folded(cell[:80]) for cell in cells if is_numbered(cell[:80])]
    return len(set(titles)) > max(1, len({title[:2] for title in titles}))


def is_section(text: str) -> bool:
    """Whether text is no more than `Unit 4`, as it is before the colon of `Unit 4: Space`."""
    return len(text) < 20 and bool(_NUMBERED_SECTION.fullmatch(_unaccented(text)))


def without_markers(texts: Sequence[str]) -> list[str]:
    """The texts, each without the bullet or number that it starts with."""
    firsts = [_ANY_MARKER.match(text) for text in texts[:SAMPLE]]
    labels = [each[0].strip() for each in firsts if each][:2]
    opening = " ".join(label.strip("#().- ").lstrip("0").lower() or label for label in labels)
    marker = _ANY_MARKER if most(firsts) and opening in _OPENINGS else _CERTAIN_MARKER
    return [text[found.end() :] if (found := marker.match(text)) else text for text in texts]
