"""Which Ghost a room's settings ask for."""

from game.rules.game import Game
from game.rules.ghost import Ghost
from game.rules.setting import Settings


def variant(settings: Settings) -> type[Game]:
    return Ghost
