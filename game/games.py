"""The games that this server offers, each with its computer player."""

from collections.abc import Callable
from dataclasses import dataclass

from game.bots import ghost, hangman
from game.bots.strategy import Strategy
from game.rules import ghost_variants, hangman_setter
from game.rules.game import Game
from game.rules.ghost import Ghost
from game.rules.hangman import Hangman
from game.rules.setting import Settings
from game.words.dictionary import Dictionary


@dataclass(frozen=True)
class Offer:
    rules: type[Game]
    bot: Strategy
    # The subclass of `rules` that a room's settings ask for, where the game has variants.
    variant: Callable[[Settings], type[Game]] | None = None
    # Runs at start-up, so that no room waits for a bot's first move.
    prepare: Callable[[Dictionary], None] = lambda dictionary: None
    has_drills: bool = False  # its words can be asked on boards of one's own, as in a race


GAMES = {
    Hangman.key: Offer(Hangman, hangman.choose, hangman_setter.variant, has_drills=True),
    Ghost.key: Offer(Ghost, ghost.choose, ghost_variants.variant, ghost.prepare),
}


def rules_for(settings: Settings) -> type[Game]:
    offer = GAMES[settings["game"]]
    return offer.variant(settings) if offer.variant else offer.rules
