"""Telling a corrected entry from a new one, so that only the first keeps its history."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from game.words.entries import Entry, identified
from game.words.languages import LANGUAGES
from game.words.slips import slips_between

_MOST_PAIRS = 10_000  # past this, a misspelling is looked for only on its own row or by its clue
_ARTICLES = {word.rstrip("'") for each in LANGUAGES.values() for word in each.articles.split()}

IsWord = Callable[[str], bool]


def with_items(entries: Sequence[Entry]) -> list[Entry]:
    """As `identified`, but a repeat stays, since another unit may need it. It is the same item."""
    ids = {(each.word, each.clue): each.id for each in identified(entries)}
    return [_named(each, ids[each.word, each.clue]) for each in entries]


def as_in(whole: Sequence[Entry], some: Sequence[Entry]) -> list[Entry]:
    """Some entries of a list, each with the item that it has there."""
    ids = {(each.word, each.clue): each.id for each in identified(whole)}
    return [replace(each, id=ids.get((each.word, each.clue), each.id)) for each in some]


def keep_items(before: Sequence[Entry], after: Sequence[Entry], is_word: IsWord) -> list[Entry]:
    """The edited list, in which each entry that was there before has the item that it had.

    An `id` that an entry comes with is only a hint, since a word may have been typed over it.
    """
    old, new = identified(before), list({(each.word, each.clue): each for each in after}.values())
    taken = {each.item for each in old}
    waiting = {(each.word, each.clue): each.item for each in old}
    items = {key: waiting[key] for each in new if (key := (each.word, each.clue)) in waiting}
    items |= _corrected(*_unpaired(old, new, items), is_word)

    def named(entry: Entry) -> Entry:
        own_id = None if entry.id in taken else entry.id
        return replace(entry, id=items.get((entry.word, entry.clue), own_id))

    return with_items([named(entry) for entry in after])


def _named(entry: Entry, item: str | None) -> Entry:
    return replace(entry, id=None if item == entry.word else item)


def _unpaired(
    old: list[Entry], new: list[Entry], items: dict[tuple[str, str | None], str]
) -> tuple[list[Entry], list[Entry]]:
    paired = set(items.values())
    return (
        [each for each in old if each.item not in paired],
        [each for each in new if (each.word, each.clue) not in items],
    )


def _corrected(
    old: list[Entry], new: list[Entry], is_word: IsWord
) -> dict[tuple[str, str | None], str]:
    pairs = [(was, now) for was, now in _candidates(old, new) if _corrects(was, now, is_word)]
    pairs.sort(key=lambda pair: _distance(*pair))
    items: dict[tuple[str, str | None], str] = {}
    paired: set[str] = set()
    for was, now in pairs:
        if was.item not in paired and (now.word, now.clue) not in items:
            items[now.word, now.clue] = was.item
            paired.add(was.item)
    return items


def _candidates(old: list[Entry], new: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    if len(old) * len(new) <= _MOST_PAIRS:
        yield from ((was, now) for was in old for now in new)
        return
    by_word, by_clue = {each.word: each for each in old}, {each.clue: each for each in old}
    by_item = {each.item: each for each in old}
    yield from ((by_item[now.item], now) for now in new if now.item in by_item)
    yield from ((by_word[now.word], now) for now in new if now.word in by_word)
    yield from ((by_clue[now.clue], now) for now in new if now.clue and now.clue in by_clue)
    yield from zip(old, new, strict=False)


def _distance(was: Entry, now: Entry) -> tuple[bool, bool, int]:
    slips = slips_between(was.word, now.word) + slips_between(was.clue or "", now.clue or "")
    return was.word != now.word, was.item != now.id, slips


def _corrects(was: Entry, now: Entry, is_word: IsWord) -> bool:
    if was.word.replace(" ", "") == now.word.replace(" ", ""):
        return True
    before, after = _differing(_without_article(was.word), _without_article(now.word))
    slips, length = slips_between(before, after), max(len(before), len(after))
    if not (was.clue and now.clue):
        # With no meaning to go by, "car" over "cat" is another word. "Their" over "thier" is not.
        is_another = is_word(before) and is_word(after)
        return not slips or (not is_another and slips <= min(length // 3, 2))
    if _plain(was.clue) == _plain(now.clue):
        return not slips or slips <= min(length // 2, 3)
    return slips <= 1 and _is_near(_plain(was.clue), _plain(now.clue))


def _without_article(word: str) -> str:
    first, _, rest = _plain(word).partition(" ")
    return rest if rest and first in _ARTICLES else _plain(word)


def _is_near(one: str, other: str) -> bool:
    before, after = _differing(one, other)
    return not (before and after) or slips_between(before, after) <= min(len(after) // 5, 1)


def _differing(one: str, other: str) -> tuple[str, str]:
    """Without the words that both have: "go out" and "go off" are no nearer for their "go"."""
    shared = set(one.split()) & set(other.split())
    first, second = (
        "".join(word for word in text.split() if word not in shared) for text in (one, other)
    )
    return first, second


def _plain(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(each for each in decomposed if not unicodedata.combining(each)).replace("'", " ")
