"""What stands between a word and its clue, and how to tell which one a list uses."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.phrases import verbatim
from game.words.reader.grammar import AFTER_COMMA
from game.words.reader.headings import is_title
from game.words.reader.markup import ENTITY
from game.words.reader.model import SAMPLE, UnreadableError, most
from game.words.reader.traits import NOT_LATIN, are_two_kinds


class Separator(NamedTuple):
    name: str
    pattern: re.Pattern[str]


TAB = Separator("tab", re.compile("\t"))
COMMA = Separator("comma", re.compile("[,，]"))
SEMICOLON = Separator("semicolon", re.compile("[;；]"))
PIPE = Separator("pipe", re.compile(r"\|"))
DASH = Separator("dash", re.compile(r"(?!(?<=,) - [-–—] )\s[-–—−]{1,3}(?:\s|$)|--|—|(?<=\w)[-–]\s"))
# A bare hyphen, where one is asked for: the last in its run of letters, as in `X-ray-sees bones`.
HYPHEN = DASH._replace(pattern=re.compile(r"(?<=\S)[-–](?![^\s-]{0,40}-)|\s[-–]"))
COLON = Separator("colon", re.compile("[:：](?!//)"))
EQUALS = Separator("equals", re.compile("="))
# Dots may lead the eye instead, and one space is enough between two scripts.
_GAP = r"(?<=\S)(?:  ++| ?[.…]{3,}+ ?)(?=\S)"
_GAP += rf"|(?<={NOT_LATIN}) (?=[a-zA-Z])|(?<=[a-z]) (?={NOT_LATIN})"
SPACES = Separator("spaces", re.compile(_GAP))
NONE = Separator("none", re.compile("(?!)"))
# Not between a word and its clue, but between one word and the next.
LIST = Separator("list", re.compile(r"[,;\t|，；、•·]|(?<=\S)  ++|(?<=\w) (?=\d{1,3}[.)] )"))
LINES = Separator("lines", re.compile("\n"))

DELIMITERS = (TAB, COMMA, SEMICOLON, PIPE)  # What programs write, with quotes where needed.
TYPED = (DASH, COLON, EQUALS)  # What people write, and mix.
BY_NAME = {each.name: each for each in (*DELIMITERS, *TYPED, SPACES, NONE, LIST, LINES)}
# What is meant by one that is asked for, if the lines do not have it.
_LOOSER = {each: each._replace(pattern=re.compile(r"(?<=\S) ")) for each in (SPACES, LIST)}
_LOOSER[DASH] = HYPHEN
OTHER = "other"  # Whichever symbol the lines have in common, as Quizlet lets people choose.
SEPARATORS = (*BY_NAME, OTHER)

_LOOKED_AT = 400
_ENCLOSED = re.compile(
    r'(?:^|(?<=[\t,;|])) ?"(?:[^"\t]|"")*+"|\([^()\t]*+\)|\[[^\[\]\t]*+\]|</?[a-z][^<>\t]*+>'
    rf"|\d,\d++(?=;)|\{{\{{c[^{{}}]*+\}}\}}|{AFTER_COMMA.pattern}|{ENTITY.pattern}"
)
_TABBED = re.compile(r"\S ?\t++ ?\S")
_SYMBOLS = re.compile(r"(?<=[^\s#*])\s?([-–#*~/\\^@$%&+<>=|:→⇒]++)\s?(?=\S)")


def guess(texts: Sequence[str]) -> Separator:
    """The separator that most lines have, and that comes first in most of them."""
    lines = _outlines(texts)
    if sum(bool(_TABBED.search(line)) for line in lines) > max(1, 0.3 * len(lines)):
        return TAB  # The other lines may be the rest of long clues, full of commas.
    symbol = _common_symbol(lines)
    own = [_literal(symbol)] if symbol and _is_convincing(symbol, lines) else []
    scores, between_words = Counter[Separator](), set()
    for line in lines:
        found = {}
        for each in (*own, *DELIMITERS, *TYPED):
            if hit := each.pattern.search(line):
                # A tab is never prose; a comma before a space often is, as in `der Hund, -e`.
                is_prose = line.startswith((", ", "; "), hit.start())
                found[each] = each is not TAB, is_prose, hit.start()
                if not is_prose and line[: hit.start()].strip() and line[hit.end() :].strip():
                    between_words.add(each)
        scores.update([*found, *sorted(found, key=found.__getitem__)[:1]])
    # One `Washington, D.C.` does not make a list comma-separated, nor one padded line tabbed.
    common = [each for each in DELIMITERS if most(map(each.pattern.search, lines), 0.49)]
    likely = (each for each, _ in scores.most_common() if each in (*between_words, *common))
    gaps = (SPACES.pattern.search(line) and (lines[1:] or "  " in line) for line in lines)
    return next(likely, SPACES if most(gaps, 0.7) else NONE)


def choose_separator(texts: Sequence[str], name: str | None, declared: str | None) -> Separator:
    """The one asked for, or else the file's own unless it was saved again with another."""
    if name == OTHER:
        return _literal(symbol) if (symbol := _common_symbol(_outlines(texts))) else NONE
    if named := BY_NAME.get(name or ""):
        is_there = most(map(named.pattern.search, texts), 0 if named is LIST else 0.49)
        return named if is_there else _LOOSER.get(named, named)
    if name:
        raise UnreadableError(verbatim(f"separator must be one of: {', '.join(SEPARATORS)}."))
    if declared:
        by_example = (each for each in (*DELIMITERS, *TYPED) if each.pattern.fullmatch(declared))
        own = BY_NAME.get(declared.lower()) or next(by_example, None) or _literal(declared[:20])
        if any(map(own.pattern.search, texts)):
            return own
    return guess([text for text in texts if not is_title(text)] or texts)


def _outlines(texts: Sequence[str]) -> list[str]:
    """The first lines, with quotes, brackets, markup, grammar and decimal commas blotted out."""
    return [
        _ENCLOSED.sub(lambda found: "x" * len(found[0]), text[:_LOOKED_AT].strip(" "))
        for text in texts[:SAMPLE]
    ]


def _common_symbol(lines: Sequence[str]) -> str | None:
    counts = Counter(symbol for line in lines for symbol in dict.fromkeys(_SYMBOLS.findall(line)))
    best = max(counts, key=lambda symbol: (counts[symbol], len(symbol)), default=None)
    return " -" if best == "-" and most(re.search(r"\w -\w", line) for line in lines) else best


def _is_convincing(symbol: str, lines: Sequence[str]) -> bool:
    if symbol in ("|", ":", "=", "--") or not most((symbol in line for line in lines), 0.7):
        return False
    if symbol not in ("-", "/", "&", "+"):
        return True
    # These are found inside words, so they only count before a definition or a translation.
    if len(lines) < 2 or any(most(map(each.pattern.search, lines)) for each in (TAB, PIPE, *TYPED)):
        return False
    before, _, after = zip(*(line.partition(symbol) for line in lines), strict=True)
    defines = most(len(re.split("[,;:]", text)[0].split()) > 2 for text in after)
    return defines or (most(" / " in line for line in lines) and are_two_kinds(before, after))


def _literal(symbol: str) -> Separator:
    return Separator(OTHER, re.compile(re.escape(symbol)))
