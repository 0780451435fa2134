"""The words that a dictionary's shorthand stands for: `(sich) freuen`, `cansado/a`, `help sb.`"""

import re
from collections.abc import Iterator
from itertools import islice, product

from game.words.articles import COMMON_ARTICLES
from game.words.entries import Entry
from game.words.letters import BRACKETED, has_letter, outside_brackets
from game.words.writing import usual_forms

_MOST_FORMS = 64  # of one word, however many brackets it has
_PLURAL = re.compile(r", ?(?:[-\u0308]| \u0308).*")  # as in "die Lampe, -n" and "der Apfel, ¨"
_STAND_IN = r"sb|sth|smb|smth|s\.o|s\.th|qn|qqn|qc|qch|qqch|jm?d[mns]?|etw|algn|qcn|qlc[uo]?"
_OPTIONAL = re.compile(
    rf"({BRACKETED.pattern}|(?<![^ ])(?:{_STAND_IN})\.?(?:'s)?(?:/(?:{_STAND_IN})\.?)*(?![^ ]))"
)
_IN_FULL = {"sb": ("somebody", "someone"), "sth": ("something",)}
_SLASHED = re.compile(r"([\w']+)((?: ?/ ?-?[\w']+)+|, ?-as?\b)")
# A feminine ending, and the end of the masculine that it takes the place of.
_REPLACES = {
    **dict.fromkeys(("e", "in", "ne", "le", "te"), ""),
    **{"a": "[oe]?", "as": "[oe]s", "ora": "or", "ana": "án", "esa": "és", "ona": "ón"},
    **{"se": "[xr]", "euse": "eu[xr]", "ve": "f", "ive": "if", "trice": "teur|tore"},
    **{"ère": "er", "ière": "ier", "enne": "en", "ienne": "ien", "elle": "el|eau"},
}


def forms_of(entry: Entry) -> list[str]:
    """Every way to write out the word and its `also`. The first is the word itself."""
    written = [entry.word, *entry.also]
    if entry.note in ("a", "-a", "as", "-as"):  # The reader takes `cansado/a` apart.
        written.append(f"{entry.word}/{entry.note}")
    forms = (form for word in written for form in _written_out(usual_forms(word)))
    return list(dict.fromkeys(" ".join(form.split()) for form in forms))


def _written_out(word: str) -> Iterator[str]:
    yield word
    for base in dict.fromkeys((word, _PLURAL.sub("", word))):
        yield outside_brackets(base)
        for form in filter(has_letter, _with_optional_parts(base)):
            for gendered in (form, *_each_gender(form)):
                yield gendered
                yield gendered.replace("-", "")


def _with_optional_parts(word: str) -> Iterator[str]:
    """Each part in brackets, and each stand-in such as "sb.", may be there or not."""
    parts = _OPTIONAL.split(word)
    if not has_letter("".join(parts[::2])):
        return iter([word])
    options = (_options(part) if at % 2 else [part] for at, part in enumerate(parts))
    return map("".join, islice(product(*options), _MOST_FORMS))


def _options(part: str) -> list[str]:
    inner = part[1:-1] if BRACKETED.fullmatch(part) else part
    choices = [choice.strip() for choice in re.split("[/,]", inner)]
    in_full = [word for choice in choices for word in _IN_FULL.get(choice.rstrip("."), ())]
    return list(dict.fromkeys(["", inner, *choices, *in_full]))


def _each_gender(word: str) -> Iterator[str]:
    """`el/la profesor/a` is `el profesor` and `la profesora`, and never a mixture."""
    parts = _SLASHED.split(word)
    choices = list(map(_choices, parts[1::3], parts[2::3]))
    for at in range(max(map(len, choices), default=0)):
        chosen = (each[min(at, len(each) - 1)] for each in choices)
        yield parts[0] + "".join(map(str.__add__, chosen, parts[3::3]))


def _choices(first: str, rest: str) -> list[str]:
    others = [other.strip(" -") for other in re.split("[/,]", rest)[1:]]
    if COMMON_ARTICLES.issuperset(map(str.lower, [first, *others])):
        return [first, *others]
    if len(others) == 1 and others[0] in _REPLACES:
        return [first, re.sub(f"(?:{_REPLACES[others[0]]})$", others[0], first, count=1)]
    return [first + rest]  # one expression, such as km/h
