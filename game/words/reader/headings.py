"""Knowing column headings and titles from words."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from game.words.reader.table import Row


class Heading(Enum):
    WORD = auto()
    CLUE = auto()
    LANGUAGE = auto()
    OTHER = auto()


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))


def _folded(text: str) -> str:
    """Lower case, without accents or punctuation."""
    return " ".join(re.sub(r"[\W_]", " ", _unaccented(text)).split())


# English, then French, Spanish, German, Italian, Portuguese, Russian and Greek.
_NAMES = {
    Heading.WORD: """word, words, term, terms, vocabulary, vocab, keyword, keywords, key word,
        key words, key term, key terms, vocabulary word, vocabulary words, vocabulary term,
        vocab word, spelling word, spelling words, headword, phrase, expression, concept, front,
        answer, mot, mots, terme, termes, vocabulaire, recto, réponse, palabra, palabras, término,
        términos, vocabulario, respuesta, wort, wörter, begriff, begriffe, vokabel, vokabeln,
        vorderseite, antwort, parola, parole, termine, palavra, palavras, termo, слово, слова,
        термин, термины, ответ, λέξη, λέξεις, όρος, όροι, απάντηση""",
    Heading.CLUE: """clue, clues, definition, definitions, def, meaning, meanings, hint, hints,
        translation, translations, description, explanation, gloss, back, question, indice, sens,
        signification, traduction, verso, definición, definiciones, significado, pista, traducción,
        descripción, pregunta, bedeutung, hinweis, übersetzung, erklärung, beschreibung, rückseite,
        frage, definizione, significato, traduzione, definição, tradução, dica, определение,
        значение, перевод, подсказка, описание, вопрос, ορισμός, σημασία, μετάφραση, ερμηνεία,
        περιγραφή, υπόδειξη, ερώτηση""",
    Heading.LANGUAGE: """english, french, spanish, german, italian, portuguese, russian, greek,
        latin, dutch, polish, turkish, arabic, chinese, japanese, anglais, français, espagnol,
        allemand, inglés, español, francés, alemán, englisch, deutsch, französisch, spanisch,
        latein, italiano, inglese, português, русский, английский, ελληνικά, αγγλικά""",
    Heading.OTHER: """no, nr, n, num, number, id, index, item, example, examples, sentence,
        example sentence, notes, note, comment, comments, tags, part of speech, pos, type, category,
        topic, unit, chapter, lesson, week, level, difficulty, gender, pronunciation, synonym,
        synonyms, image, date, page, numéro, exemple, ejemplo, nummer, beispiel, wortart, номер,
        пример, παράδειγμα""",
}
_HEADINGS = {_folded(name): kind for kind, names in _NAMES.items() for name in names.split(",")}
_LONGEST_HEADING = 40

_SECTION = (
    "unit|week|lesson|chapter|list|module|grade|year|part|section|topic|set|unite|semaine|lecon"
    "|chapitre|liste|unidad|semana|leccion|capitulo|tema|lektion|kapitel|woche|einheit|урок|тема"
    "|глава|ενοτητα|μαθημα|κεφαλαιο"
)
_VOCABULARY = (
    "vocab|vocabulary|word ?list|spellings|spelling (?:list|words)|key (?:terms|words)|glossary"
    "|vocabulaire|vocabulario|vokabeln|wortschatz|wortliste|лексика|список слов|λεξιλογιο"
)
_NUMBERED_SECTION = re.compile(rf"\b(?:{_SECTION}) ?#?\d\d?(?!\d)")
_NAMES_A_LIST = re.compile(rf"\b(?:{_VOCABULARY})\b")


@lru_cache(maxsize=256)
def heading_of(cell: str) -> Heading | None:
    """What a column with this heading holds: `Term`, `French word` and `Word (French)` all say."""
    if len(cell) > _LONGEST_HEADING:
        return None
    name = _folded(cell)
    if name in _HEADINGS:
        return _HEADINGS[name]
    name = _folded(re.sub(r"\(.*\)", "", cell))
    kinds = {_HEADINGS.get(part) for part in name.split()}
    if len(kinds) > 1:
        kinds -= {Heading.LANGUAGE}
    if cell.istitle() and _HEADINGS.get(name.rpartition(" ")[2]) is Heading.CLUE:
        return Heading.CLUE  # As in `Student-Friendly Definition`.
    # One known word twice over, as in `Word/Term`, but not a phrase such as `the meaning`.
    return _HEADINGS.get(name) or (kinds.pop() if len(kinds) == 1 else None)


def is_heading_row(row: Row) -> bool:
    """Whether a row names two columns. `word, a unit of language` and `word, mot` do not."""
    kinds = [heading_of(cell[: _LONGEST_HEADING + 1]) for cell in row.filled()]
    known = [kind for kind in kinds if kind]
    if Heading.WORD in known:
        return len(set(known)) > 1 or (len(kinds) > 1 and row.filled()[0] in ("#", "№"))
    languages = known.count(Heading.LANGUAGE)
    return languages > 1 or (languages == 1 and Heading.CLUE in known)


def is_title(text: str) -> bool:
    """Whether text announces words, as `Unit 4`, `Animals:`, `# Space` or `Name: ___` do."""
    text = text[:200].strip()
    if text.endswith((":", "___")) or text.startswith(("# ", "##", "//")):
        return True
    if " " not in text:
        return False
    plain = _unaccented(text)
    return bool(_NUMBERED_SECTION.search(plain) or _NAMES_A_LIST.search(plain))


def is_section(text: str) -> bool:
    """Whether text is no more than `Unit 4`, as it is before the colon of `Unit 4: Space`."""
    return text[-1].isdigit() and bool(_NUMBERED_SECTION.fullmatch(_unaccented(text)))
