"""Sentences that show a word in use. As a clue, or as part of the word, they would give it away."""

import re

from game.words.reader.grammar import is_article
from game.words.reader.headings import folded

_LABEL = r"(?i:e\.g\.,?|ex\.|z\. ?b\.|(?:ex|ej|bsp|example|exemple|ejemplo|beispiel)\.? ?:) ?"
_AT_THE_END = re.compile(
    rf"[(\[（](?:{_LABEL})?([^()\[\]（）]++)[)\]）]\.?$|(?<!\w){_LABEL}([^()]++)$"
    r'|(?:(?<=\w\w\w\.) | ["“])([A-Z¿¡][^."“”]{1,300}+[.]?)["”]?$'
)
_MAY_HAVE_ONE = re.compile(r"[(\[（.:]")  # It is much quicker to look for these first.
_FIRST_UNSPACED_SCRIPT = "\u0e00"


def holds(sentence: str, word: str) -> bool:
    """Whether a text has the word in it, perhaps with another ending."""
    tokens = folded(re.split(r"[,(/]", word[:80])[0]).split()
    if not tokens or len(sentence) <= len(word):
        return False
    core = max(tokens, key=lambda token: (not is_article(token) and token != "to", len(token)))
    if core[0] >= _FIRST_UNSPACED_SCRIPT:
        return core[: max(1, len(core) - 2)] in folded(sentence)
    stem = core[: max(3, len(core) - 2)] if len(core) > 2 else f"{core} "
    return f" {stem}" in f" {folded(sentence)} "


def is_sentence(text: str) -> bool:
    has_words = text.count(" ") > 1 or text[:1] >= _FIRST_UNSPACED_SCRIPT
    return has_words and not text[0].islower() and ends_a_sentence(text)


def ends_a_sentence(text: str) -> bool:
    return text.rstrip().rstrip('"”»').endswith(tuple(".?!。？！"))


def split_example(text: str, word: str = "") -> tuple[str, str]:
    """A word, or the clue of `word`, without the example that ends it; and that example."""
    if not (found := _MAY_HAVE_ONE.search(text) and _AT_THE_END.search(text)):
        return text, ""
    rest, example = text[: found.start()].rstrip(" ,;-–—"), "".join(found.groups("")).strip(' "“”')
    is_prose = example.count(" ") > 1 and "," not in example  # Not `play (plays, played)`.
    is_example = holds(example, word or rest) and (is_prose or ends_a_sentence(example))
    is_example = is_example or (is_sentence(example) and not found[3])
    return (rest, example) if rest and is_example else (text, "")
