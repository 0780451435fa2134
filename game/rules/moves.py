"""What a side can do on its turn, and the commands that ask for it."""

from typing import Annotated

from msgspec import Meta, Struct

from game.words.text import tidy

# Far above any field's own limit, which is checked once the text has been tidied.
Text = Annotated[str, Meta(max_length=2000)]


class Move(Struct, frozen=True, omit_defaults=True):
    kind: str  # the command's name
    text: str = ""
    detail: str = ""  # for a kind of move that has two parts


class MoveFields(Struct, kw_only=True):
    """The fields of a command that makes a move. A game lists its own in `Game.moves`."""

    turn: int | None = None

    def move(self, kind: str) -> Move:
        return Move(kind)


class LetterFields(MoveFields):
    letter: Text

    def move(self, kind: str) -> Move:
        return Move(kind, tidy(self.letter))


class WordFields(MoveFields):
    word: Text

    def move(self, kind: str) -> Move:
        return Move(kind, tidy(self.word))
