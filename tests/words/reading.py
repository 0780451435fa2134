"""Reading a pasted text or a library's document, and seeing what came of it."""

import io

from game.words.reader import read_words


def read(source, **choices):
    if isinstance(source, str):
        return read_words(source.encode(), **choices)
    source.save(file := io.BytesIO())
    return read_words(file.getvalue(), **choices)


def shown(source, **choices):
    """The list as `word=clue; word`."""
    words = read(source, **choices).words
    return "; ".join(f"{e.word}={e.clue}" if e.clue else e.word for e in words)


def doubts(source, **choices):
    return [each.choice for each in read(source, **choices).remarks if each.unsure]
