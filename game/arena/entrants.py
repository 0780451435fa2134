"""From the command line's files and levels to entrants with names that differ."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from game.arena.process import BotProcess
from game.arena.referee import Entrant
from game.rules.context import Level
from game.words.text import tidy

LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}


def enter(sources: Sequence[str], process_for: Callable[[Path], BotProcess]) -> list[Entrant]:
    """Raises a `ValueError` for a source that is neither a file nor a level."""
    if len(sources) < 2:
        raise ValueError("Name at least two bots. easy, medium and hard can stand for files.")
    for source in sources:
        if source not in LEVELS and not Path(source).is_file():
            raise ValueError(f"{source} is not a file, nor easy, medium or hard.")
    return [
        Entrant(name, LEVELS[source])
        if source in LEVELS
        else Entrant(name, process=process_for(Path(source)))
        for source, name in zip(sources, names_of(sources), strict=True)
    ]


def names_of(sources: Sequence[str]) -> list[str]:
    """Namesakes are told apart by their folders, or failing that by numbers."""
    paths = [Path(each) if each in LEVELS else Path(each).absolute() for each in sources]
    stems = {path: tidy(path.name.removesuffix(".py")) or "bot" for path in paths}
    bearers = Counter(stems.values())
    names: list[str] = []
    for path in paths:
        stem, folder = stems[path], tidy(path.parent.name)
        name = wanted = f"{folder}/{stem}" if bearers[stem] > 1 and folder else stem
        copy = 1
        while name in names:
            copy += 1
            name = f"{wanted} ({copy})"
        names.append(name)
    return names
