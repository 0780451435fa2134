"""The games that this server offers, each with its computer player."""

from collections.abc import Callable
from dataclasses import dataclass

from game.bots import ghost, hangman
from game.bots.strategy import Strategy
from game.rules.game import Game
from game.rules.ghost import Ghost
from game.rules.hangman import Hangman
from game.words.dictionary import Dictionary


@dataclass(frozen=True)
class Offer:
    rules: type[Game]
    bot: Strategy
    # Runs at start-up, so that no room waits for a bot's first move.
    prepare: Callable[[Dictionary], None] = lambda dictionary: None


GAMES = {
    Hangman.key: Offer(Hangman, hangman.choose, hangman.prepare),
    Ghost.key: Offer(Ghost, ghost.choose, ghost.prepare),
}
