"""The word lists in the lobby's dropdown: the bundled ones, and those of a teacher's folder."""

import logging
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from game.paths import WORDLISTS
from game.phrases import translatable
from game.words.corrections import with_items
from game.words.entries import Entry, clause
from game.words.reader import LARGEST_DECK, read_words

CUSTOM = "custom"  # The id of a room's own list.
_SET_BY_PLAYERS = "players"  # The id of no list at all: each round, a player gives the word.
_LEVELS = ("easy", "medium", "hard")
# A title comes from its file's name. Those of the bundled lists are marked here for translation.
BUNDLED_TITLES = (
    *(translatable("Easy"), translatable("Medium"), translatable("Hard")),
    *(translatable("Animals"), translatable("Computing"), translatable("Food")),
    *(translatable("Geography"), translatable("Science")),
    translatable("Dolch words"),
    *(translatable("Spelling years 3 and 4"), translatable("Spelling years 5 and 6")),
)

log = logging.getLogger(__name__)


class WordList(Struct, frozen=True):
    id: str
    title: str
    entries: tuple[Entry, ...]


def load_catalog(extra_folder: Path | None = None) -> dict[str, WordList]:
    """The lists by id. One in `extra_folder` takes the place of a bundled one with the same id."""
    bundled = [path for path in WORDLISTS.glob("*.txt") if path.stem != "dictionary"]
    catalog = {path.stem: _load_bundled(path) for path in sorted(bundled, key=_levels_first)}
    catalog |= {path.stem: _load_course(path) for path in sorted(WORDLISTS.glob("courses/*.txt"))}
    if extra_folder is not None:
        catalog |= _load_all(list(_files_in(extra_folder)))
    return catalog


def _levels_first(path: Path) -> tuple[int, str]:
    return _LEVELS.index(path.stem) if path.stem in _LEVELS else len(_LEVELS), path.stem


def _files_in(folder: Path) -> Iterator[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError as error:
        log.warning("Skipped the word list folder %s: %s.", folder, error.strerror)
        return
    for path in paths:
        # Hidden files, and the lock that Excel keeps beside an open workbook, are nobody's lists.
        if not path.is_dir() and not path.name.startswith((".", "~$")):
            yield path


def _load_all(paths: list[Path]) -> dict[str, WordList]:
    lists: dict[str, WordList] = {}
    for path in paths:
        try:
            if path.stem in (CUSTOM, _SET_BY_PLAYERS) or path.stem in lists:
                raise ValueError(f"The name “{path.stem}” is taken. Rename the file.")
            lists[path.stem] = _load(path)
        except (ValueError, OSError) as error:
            log.warning("Skipped the word list %s: %s", path, error)
    return lists


def _load(path: Path) -> WordList:
    if not path.is_file() or not path.stem.isprintable():
        raise ValueError("It is not an ordinary file with a readable name.")
    with path.open("rb") as file:
        reading = read_words(file.read(LARGEST_DECK + 1))
    if lost := [line for line in reading.skipped if not line.entry]:
        log.warning(
            "Left %d line(s) out of %s. On line %d, %s.",
            *(len(lost), path, lost[0].line, clause(lost[0].phrase)),
        )
    return _named_after(path, with_items(reading.words))


def _load_bundled(path: Path) -> WordList:
    """Ours are a word and perhaps a tab and a clue on each line, so nothing needs guessing."""
    rows = (line.partition("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return _named_after(path, [Entry(word, clue or None) for word, _, clue in rows])


def _load_course(path: Path) -> WordList:
    """Under each `# Unit`, a word, a tab and its sentence on each line."""
    entries, unit = [], None
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            unit = line.removeprefix("# ")
        else:
            word, sentence = line.split("\t")
            entries.append(Entry(word, sentence=sentence, unit=unit))
    return _named_after(path, entries)


def _named_after(path: Path, entries: list[Entry]) -> WordList:
    title = path.stem.replace("_", " ").replace("-", " ")
    return WordList(path.stem, title[:1].upper() + title[1:], tuple(entries))
