"""A desk's word lists."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import structs

from game.desk import list_versions, media
from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk, desk_id_in, list_part, new_secret
from game.desk.model import LONGEST_TITLE, MOST_LISTS, ListCard, new_id, not_found, over_limit
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room.access import digest
from game.room.desk_link import LIST_SETTINGS, KeptList
from game.storage import format
from game.words.corrections import IsWord, keep_items, with_items
from game.words.entries import LONGEST_CLUE, Entry, UnplayableError, checked
from game.words.languages import is_language_tag
from game.words.text import tidy
from game.words.units import units_of

_MOST_UNPLAYABLE = 100


class PackedWords(NamedTuple):
    entries: list[Entry]
    fingerprint: str
    unplayable: list[int]
    forgiving: bool = False

    @property
    def length(self) -> int:
        return len(self.entries)

    def as_edit_of(self, before: Sequence[Entry], is_word: IsWord) -> "PackedWords":
        return self._replace(entries=keep_items(before, self.entries, is_word))


def pack_words(words: Sequence[str | Entry], *, forgiving: bool = False) -> PackedWords:
    """Check a list, and make it ready to store. A long one is too slow for the event loop.

    Lists kept in browsers may have rows that cannot be played. Forgiving, a few of those are kept
    for the instructor to mend.
    """
    entries: list[Entry] = []
    unplayable: list[int] = []
    for position, item in enumerate(words):
        row = Entry(item) if isinstance(item, str) else item
        try:
            entries.append(checked(row))
        except UnplayableError as error:
            unplayable.append(position)
            fits = max(len(row.word), len(row.clue or "")) <= LONGEST_CLUE
            if not (forgiving and fits and len(unplayable) < min(len(words), _MOST_UNPLAYABLE)):
                raise invalid(f"words[{position}]", error.phrase) from None
            entries.append(Entry(tidy(row.word), tidy(row.clue or "") or None))
    return PackedWords(with_items(entries), _fingerprint(entries), unplayable, forgiving)


def _fingerprint(entries: Sequence[Entry]) -> str:
    """The same for the same words, on any desk and with any history."""
    plain = [structs.replace(media.at_home(entry, ""), id=None) for entry in entries]
    return hashlib.sha256(format.encode(plain)).hexdigest()[:16]


def read_title(typed: str, field: str = "title") -> str:
    """A list's title, or a class's name."""
    title = tidy(typed)
    if not 0 < len(title) <= LONGEST_TITLE:
        raise invalid(field, phrase("It must have 1 to {limit} characters.", limit=LONGEST_TITLE))
    return title


def read_language(tag: str | None) -> str | None:
    if tag in (None, "", "auto"):
        return None
    if not is_language_tag(tag):
        raise invalid("language", phrase("It must be a language tag, such as fr or pt-BR."))
    return tag


def card(opened: OpenDesk, list_id: str) -> ListCard:
    if list_id not in opened.desk.lists:
        raise _no_list()
    return opened.desk.lists[list_id]


def load(opened: OpenDesk, list_id: str) -> KeptList:
    kept, words = card(opened, list_id), packed(opened, list_id).entries
    return KeptList(kept.title, kept.language, words, kept.accents, kept.articles)


def packed(opened: OpenDesk, list_id: str) -> PackedWords:
    kept = card(opened, list_id)
    if not (data := opened.read(list_part(list_id))):
        raise _no_list()  # deleted this instant
    return PackedWords(format.decode_words(data), kept.fingerprint, kept.unplayable)


def to_play(opened: OpenDesk, list_id: str) -> KeptList:
    kept, left_out = load(opened, list_id), set(card(opened, list_id).unplayable)
    return kept._replace(words=[row for at, row in enumerate(kept.words) if at not in left_out])


def describe(list_id: str, kept: ListCard) -> dict[str, Any]:
    shown = (*LIST_SETTINGS, "title", "count", "unit_count", "revision", "updated_at", "share")
    return {"id": list_id, **{name: getattr(kept, name) for name in shown}}


def add(
    opened: OpenDesk,
    title: str,
    language: str | None,
    words: PackedWords,
    list_id: str | None = None,
) -> str:
    if len(opened.desk.lists) >= MOST_LISTS:
        raise over_limit(phrase("A desk holds at most {limit} lists.", limit=MOST_LISTS))
    list_id = list_id or new_id()
    opened.desk.lists[list_id] = ListCard(title, language, 0, "", revision=0, updated_at=0)
    replace(opened, list_id, title, language, words)
    return list_id


def twin(opened: OpenDesk, title: str, words: PackedWords) -> str | None:
    """A list that has just this title and these words."""
    wanted, cards = (title, words.fingerprint), opened.desk.lists.items()
    return next((id_ for id_, kept in cards if (kept.title, kept.fingerprint) == wanted), None)


def require_revision(kept: ListCard, revision: int | None) -> None:
    if revision not in (None, kept.revision):
        why = phrase("This list has been changed somewhere else since you opened it.")
        raise RefusalError("conflict", why)


def replace(
    opened: OpenDesk, list_id: str, title: str, language: str | None, words: PackedWords | None
) -> None:
    kept = card(opened, list_id)
    kept.title, kept.language, kept.updated_at = title, language, opened.now
    kept.revision += 1
    list_versions.note_edit(opened, list_id)
    if words:
        entries = media.attach(opened, list_id, words.entries, forgiving=words.forgiving)
        kept.count, kept.unit_count = len(entries), len(units_of(entries))
        kept.fingerprint, kept.unplayable = words.fingerprint, words.unplayable
        opened.write(list_part(list_id), format.encode(entries))


def add_answer(opened: OpenDesk, list_id: str, item: str, answer: str) -> None:
    """Give an entry one more right answer. It is named by its item, or else by its spelling."""
    kept, words = card(opened, list_id), packed(opened, list_id)
    entries = with_items(words.entries)
    named = [each for each in entries if each.item == item]
    if not (named := named or [each for each in entries if each.word == item][:1]):
        raise not_found(phrase("That word is no longer in this list."))
    try:
        also = checked(structs.replace(named[0], also=(*named[0].also, answer))).also
    except UnplayableError as error:
        raise invalid("answer", error.phrase) from None
    if also != named[0].also:
        entries = [
            structs.replace(each, also=also) if each.item == named[0].item else each
            for each in entries
        ]
        words = words._replace(entries=entries, fingerprint=_fingerprint(entries))
        replace(opened, list_id, kept.title, kept.language, words)


def delete(opened: OpenDesk, list_id: str) -> None:
    kept = card(opened, list_id)
    list_versions.note_deletion(opened, kept.origin or list_id, kept.edits)
    del opened.desk.lists[list_id]
    opened.write(list_part(list_id), None)
    media.attach(opened, list_id, [])


def share(opened: OpenDesk, list_id: str) -> str:
    kept = card(opened, list_id)
    kept.share = kept.share or new_secret(opened.id)
    return kept.share


def shared(desk_store: DeskStore, secret: str) -> KeptList:
    gone = not_found(phrase("This list is no longer shared. Ask for a new link."))
    try:
        opened = desk_store.read(desk_id_in(secret))
    except NoDeskError:
        raise gone from None
    for list_id, kept in opened.desk.lists.items():
        if kept.share and hmac.compare_digest(digest(kept.share), digest(secret)):
            return load(opened, list_id)
    raise gone


def _no_list() -> RefusalError:
    return not_found(phrase("That list is not on this desk."))
