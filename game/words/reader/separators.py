"""What stands between a word and its clue, and how to tell which one a list uses."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.phrases import translatable, verbatim
from game.words.reader.grammar import AFTER_COMMA, share_a_language
from game.words.reader.headings import is_title
from game.words.reader.model import SAMPLE, UnreadableError, most


class Separator(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    described: str = ""  # For one that is worth a note when it is guessed.


TAB = Separator("tab", re.compile("\t"))
COMMA = Separator("comma", re.compile("[,，]"), translatable("a comma"))
SEMICOLON = Separator("semicolon", re.compile("[;；]"), translatable("a semicolon"))
PIPE = Separator("pipe", re.compile(r"\|"), translatable("a bar"))
DASH = Separator(
    "dash",
    re.compile(r"(?!(?<=,) - [-–—] )\s[-–—−]{1,3}(?:\s|$)|--|—|(?<=\w)[-–]\s"),
    translatable("a dash"),
)
# A bare hyphen, where one is asked for: the last in its run of letters, as in `X-ray-sees bones`.
HYPHEN = DASH._replace(pattern=re.compile(r"(?<=\S)[-–](?![^\s-]{0,40}-)|\s[-–]"))
COLON = Separator("colon", re.compile("[:：](?!//)"), translatable("a colon"))
EQUALS = Separator("equals", re.compile("="), translatable("an equals sign"))
SPACES = Separator(
    "spaces", re.compile(r"(?<=\S)[ \xa0]{2,}+(?=\S)"), translatable("a run of spaces")
)
NONE = Separator("none", re.compile("(?!)"))
# Not between a word and its clue, but between one word and the next.
LIST = Separator("list", re.compile("[,;\t|，；、]"))
LINES = Separator("lines", re.compile("\n"))

DELIMITERS = (TAB, COMMA, SEMICOLON, PIPE)  # What programs write, with quotes where needed.
TYPED = (DASH, COLON, EQUALS)  # What people write, and mix.
BY_NAME = {each.name: each for each in (*DELIMITERS, *TYPED, SPACES, NONE, LIST, LINES)}
OTHER = "other"  # Whichever symbol the lines have in common, as Quizlet lets people choose.
SEPARATORS = (*BY_NAME, OTHER)

_LOOKED_AT = 400
_ENCLOSED = re.compile(
    r'(?:^|(?<=[\t,;|])) ?"(?:[^"\t]|"")*+"|\([^()\t]*+\)|\[[^\[\]\t]*+\]|</?[a-z][^<>\t]*+>|&#'
    rf"|\d,\d++(?=;)|\{{\{{c[^{{}}]*+\}}\}}|{AFTER_COMMA.pattern}"
)
_TABBED = re.compile(r"\S ?\t++ ?\S")
_SYMBOLS = re.compile(r"(?<=[^\s#*])\s?([-–#*~/\\^@$%&+<>=|:→⇒]++)\s?(?=\S)")


def guess(texts: Sequence[str]) -> Separator:
    """The separator that most lines have, and that comes first in most of them."""
    lines = _outlines(texts)
    if sum(bool(_TABBED.search(line)) for line in lines) > max(1, 0.3 * len(lines)):
        return TAB  # The other lines may be the rest of long clues, full of commas.
    candidates = [*DELIMITERS, *TYPED]
    symbol = _common_symbol(lines)
    if symbol and _is_convincing(symbol, lines):
        candidates.insert(0, _literal(symbol))
    scores = Counter[Separator]()
    for line in lines:
        found = {each: hit for each in candidates if (hit := each.pattern.search(line))}
        if found:
            scores.update([*found, min(found, key=lambda each: _precedence(each, found[each]))])
    for best, _ in scores.most_common():
        if _is_widespread(best, lines):
            return best
    return SPACES if most(map(SPACES.pattern.search, lines), 0.7) else NONE


def choose_separator(texts: Sequence[str], name: str | None, declared: str | None) -> Separator:
    """The one asked for, or else the file's own unless it was saved again with another."""
    if name == OTHER:
        return _literal(symbol) if (symbol := _common_symbol(_outlines(texts))) else NONE
    if name == DASH.name and not most(map(DASH.pattern.search, texts), 0.49):
        return HYPHEN
    if name in BY_NAME:
        return BY_NAME[name]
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


def _precedence(separator: Separator, hit: re.Match[str]) -> tuple[bool, bool, int]:
    """Tabs are never prose; a comma with a space after it often is, as in `der Hund, -e`."""
    return separator is not TAB, _reads_as_prose(separator, hit), hit.start()


def _reads_as_prose(separator: Separator, hit: re.Match[str]) -> bool:
    return separator in (COMMA, SEMICOLON) and hit.string[hit.end() :].startswith(" ")


def _is_widespread(separator: Separator, lines: Sequence[str]) -> bool:
    """One `Washington, D.C.` does not make a list comma-separated, nor one padded line tabbed."""
    hits = list(filter(None, map(separator.pattern.search, lines)))
    return (separator in DELIMITERS and 2 * len(hits) >= len(lines)) or any(
        hit.string[: hit.start()].strip() and hit.string[hit.end() :].strip()
        for hit in hits
        if not _reads_as_prose(separator, hit)
    )


def _common_symbol(lines: Sequence[str]) -> str | None:
    counts = Counter(symbol for line in lines for symbol in dict.fromkeys(_SYMBOLS.findall(line)))
    best = max(counts, key=lambda symbol: (counts[symbol], len(symbol)), default=None)
    return " -" if best == "-" and most(re.search(r"\w -\w", line) for line in lines) else best


def _is_convincing(symbol: str, lines: Sequence[str]) -> bool:
    if symbol in ("|", ":", "=", "--") or not most((symbol in line for line in lines), 0.7):
        return False
    if symbol not in ("-", "–", "/", "&", "+"):
        return True
    # These are found inside words, so they only count before something like a definition.
    if len(lines) < 2 or any(most(map(each.pattern.search, lines)) for each in (TAB, PIPE, *TYPED)):
        return False
    halves = [line.partition(symbol)[::2] for line in lines]
    defines = most(len(re.split("[,;:]", after)[0].split()) > 2 for _, after in halves)
    is_set_off = symbol == "–" or (symbol == "/" and most(" / " in line for line in lines))
    return (defines or is_set_off) and not most(share_a_language(*pair) for pair in halves)


def _literal(symbol: str) -> Separator:
    return Separator(OTHER, re.compile(re.escape(symbol)), f"“{symbol}”")
