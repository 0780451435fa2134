"""Which Hangman a room's settings ask for."""

from game.rules.game import Game
from game.rules.hangman import Hangman
from game.rules.setting import Settings


def variant(settings: Settings) -> type[Game]:
    return Hangman
