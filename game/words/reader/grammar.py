"""Taking out of a word what a dictionary prints with it: its grammar, and other right answers."""

import re
from typing import NamedTuple
from unicodedata import normalize

from game.words.entries import LONGEST_NOTE, LONGEST_WORD, MOST_ALSO
from game.words.languages import LANGUAGES
from game.words.reader.headings import folded

_ANY_ARTICLE = {each for language in LANGUAGES.values() for each in language.articles.split()}

_GENDER = r"n?[mf](?:pl)?|m/f|mf|nt|masc|fem|neut|sing|sg|pl"
_SHORT = rf"{_GENDER}|n|vb?|v[it]r?|adj|adv|prep|pron|conj|interj|det|phr|tr|intr|irr|refl|subst"
_SHORT += "|exclam|(?:modal|auxiliary) v|nur (?:sg|pl)"
_FULL = (
    r"(?:phrasal |modal )?verb|noun|adjective|adverb|preposition|pronoun|conjunction|interjection"
    r"|determiner|plural|singular|masculine|feminine|neuter|(?:un)?countable"
    r"|nom|verbe|adjectif|sustantivo|verbo|adjetivo|nomen|adjektiv"
    r"|substantivo?|sostantivo|aggettivo|adverbe|adverbio|avverbio|préposition"
)


def _series(label: str) -> str:
    return rf"(?:{label})(?:(?:[,;/&]| ?/|(?<=\.)|(?= )) ?(?:{label})){{0,4}}"


_DOTTED = _series(rf"(?:{_SHORT}|сущ|гл|прил|нареч)\.(?: [ABC][12]\b)?")  # With its CEFR level.
_LABELS = _series(rf"(?i:{_SHORT}|{_FULL})\b\.?")
_BRACKETED = rf"[(\[{{]{_LABELS}[)\]}}]"
# `-en`, `¨-e`, `-¨er` and `-(e)s`, or a dash alone for a plural that does not change.
_ENDING = r"""(?:[¨"\u0308]?[-–][¨"\u0308]?[\w()]{0,7}(?:(?:-|, )e[rn]?\b)?|[¨⸚]\w{0,3})"""
_ENDINGS = rf"{_ENDING}(?:(?:, ?|/| ){_ENDING}){{0,3}}"
_BARE = _series(rf"(?:{_SHORT})\b\.?")

LABEL = re.compile(rf"{_LABELS}|{_BRACKETED}")
FORMS = re.compile(rf"\(?(?:{_ENDINGS}|{_series(rf'(?:{_GENDER}|n)[.]?')})\)?")
# Where grammar ends a word, the comma before it separates nothing.
AFTER_COMMA = re.compile(rf",\s(?:{_ENDINGS}|{_DOTTED})(?=\s*$|\s*[\t;:=|]|\s[-–—]\s)")
_AFTER_WORD = re.compile(
    rf"(?<=\S)(?:,? ?(?:{_BRACKETED})|,? (?:{_DOTTED}|{_BARE})| ?, ?(?:{_ENDINGS})"
    rf"| (?:\({_ENDINGS}\)|\(pl\.?:? [^()]+\)|-\w{{1,3}})| ?/ ?-\w{{1,5}})$"
)
_BEFORE_WORD = re.compile(rf"({_DOTTED}|{_BRACKETED}) (?=\w)")
_BEFORE_CLUE = re.compile(
    rf"((?:(?![-–—] )[^\s,;:=|]{{1,40}} ){{1,4}}?(?:{_BRACKETED}|{_DOTTED})) +"
    rf"(?!{_DOTTED}|[ABC][12]\b)(?=[\w\"“])"
)
_MAY_HAVE_MORE = re.compile(rf"[^\w ]| (?:{_SHORT})\b")
_OR = re.compile(r"(?: ?/ ?|; ?)(?![^()]*\))")
_TWO_GENDERS = re.compile(
    r"(.*\w\w)(?: ?/ ?|(?<=o), (?=-?a$))-?(as?|e|in|ne|le|te|ve|se|euse|t?rice|ère)"
)
# For each feminine ending, what it takes the place of.
_MASCULINE = {"a": "o", "as": "os|es", "ve": "f", "se": "x", "euse": "eu[rx]", "rice": "eur"}
_MASCULINE |= {"trice": "teur", "ère": "er"}
_FEMININE_ARTICLES = {"el": "la", "le": "la", "il": "la", "los": "las", "der": "die", "o": "a"}
_SHORTEST_BESIDE_A_SLASH = 4  # Shorter ones are one expression: `and/or`, `km/h`.


class Headword(NamedTuple):
    word: str
    note: str = ""
    also: tuple[str, ...] = ()


def split_headword(text: str) -> Headword:
    """`die Lampe, -n` has a note, and `le vélo / la bicyclette` has another answer."""
    if len(text) > LONGEST_WORD + LONGEST_NOTE or not _MAY_HAVE_MORE.search(text):
        return Headword(text)
    word, note = _without_grammar(text)
    if found := _TWO_GENDERS.fullmatch(word if "/" in word else text):
        return Headword(found[1], note if "/" in word else "", (_feminine(*found.groups()),))
    if word == text and not _OR.search(text):
        return Headword(text)
    answers = [_without_grammar(answer) for answer in _alternatives(word)]
    notes = dict.fromkeys(filter(None, [*(own for _, own in answers), note]))
    return Headword(answers[0][0], ", ".join(notes), tuple(other for other, _ in answers[1:]))


def comma_parts(word: str) -> list[str]:
    """The answers in `sofa, couch`, or none if the commas can only be a phrase's own."""
    if "," not in word or len(word) > 2 * LONGEST_WORD or re.search(r"[(.?!\d]", word):
        return []
    parts = [part.strip() for part in word.split(",")]
    are_terms = all(_could_be_an_answer(part) and part.count(" ") < 3 for part in parts)
    return parts if are_terms and len(set(parts)) == len(parts) <= MOST_ALSO else []


def split_at_label(line: str) -> list[str] | None:
    """The word and the clue of `abate (v.) to lessen`."""
    found = _BEFORE_CLUE.match(line)
    return [found[1], line[found.end() :]] if found else None


def is_article(cell: str) -> bool:
    bare = normalize("NFKC", cell[:LONGEST_WORD]).lower().replace("’", "'").rstrip(".")
    return all(part in _ANY_ARTICLE for part in bare.split("/"))


def with_article(article: str, noun: str) -> str:
    article = normalize("NFKC", article[:LONGEST_WORD]).rstrip(".")
    if not noun or not is_article(article) or noun.lower().startswith(f"{article.lower()} "):
        return noun
    return article + noun if article.endswith(("'", "’")) else f"{article} {noun}"


def _feminine(masculine: str, ending: str) -> str:
    """The other form in `cansado/a`, `actif/ve` and `der Lehrer/in`."""
    stem = re.sub(f"(?:{_MASCULINE.get(ending, '')})$", "", masculine, count=1)
    if ending.startswith("a") and stem == masculine:
        stem = stem[:-2] + folded(stem[-2]) + stem[-1]  # As in `inglés`, `inglesa`.
    article, space, noun = stem.partition(" ")
    articles = _FEMININE_ARTICLES | {"un": "una" if ending == "a" else "une"}
    return (articles.get(article, article) if noun else article) + space + noun + ending


def _without_grammar(text: str) -> tuple[str, str]:
    notes: list[str] = []
    if found := _BEFORE_WORD.match(text):
        notes, text = [found[1]], text[found.end() :]
    end = len(text)
    while found := _AFTER_WORD.search(text, 0, end):
        end = found.start()
    if _is_inflected(text[:end], text[end:]):
        end = text.index(",")
    notes += filter(None, [text[end:].lstrip(",/ ")])
    note = ", ".join(notes)
    return text[:end], note[1:-1] if re.fullmatch(r"[(\[{][^()\[\]{}]*[)\]}]", note) else note


def _is_inflected(text: str, grammar: str) -> bool:
    """Whether commas part the forms of one word: `rex, regis, m.`, `das Buch, die Bücher`."""
    forms = [folded(part).split() for part in text.split(",")]
    stems = [form[bool(form[1:]) and is_article(form[0])] for form in forms if 0 < len(form) < 3]
    if not 1 < len(stems) == len(forms) or "(" in text:
        return False
    if re.fullmatch(r"\w*(?:[aei]re|sse)", stems[1]) and stems[0].endswith(("o", "m")):
        return True  # A Latin verb's infinitive.
    alike = 1 if grammar or len(stems) > 2 else 3
    return forms[0] != forms[1] and any(stems[0][:alike] == stem[:alike] for stem in stems[1:])


def _alternatives(text: str) -> list[str]:
    parts = [part.strip() for part in _OR.split(text)]
    if not 1 < len(parts) <= MOST_ALSO + 1 or not all(map(_could_be_an_answer, parts)):
        return [text]
    article, _, noun = parts[-1].partition(" ")
    if noun and all(map(is_article, [*parts[:-1], article])):  # `el/la estudiante`
        return [with_article(each, noun) for each in (*parts[:-1], article)]
    if " / " in text or "; " in text:
        return parts
    are_alike = len({len(part.split()) for part in parts}) == 1
    return parts if are_alike and min(map(len, parts)) >= _SHORTEST_BESIDE_A_SLASH else [text]


def _could_be_an_answer(text: str) -> bool:
    return len(text) <= LONGEST_WORD and any(map(str.isalpha, text)) and not text.startswith("-")
