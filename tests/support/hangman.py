"""A round of Hangman with no room around it, on a word of the test's choosing."""

from random import Random
from types import SimpleNamespace

from game.refusals import RefusalError
from game.rules.context import Context
from game.rules.hangman import Hangman
from game.rules.sides import Member, Mover, Side
from game.words.dictionary import Dictionary


class Round:
    def __init__(self, secret, among=(), **changes):
        self.context = Context(
            settings={setting.name: setting.default for setting in Hangman.settings} | changes,
            sides=[Side({"ana": Member()})],
            people={},
            class_room=False,
            dictionary=Dictionary([]),
            words=SimpleNamespace(entries=lambda: among or [secret], deal=lambda count: [secret]),
            rng=Random(0),
            now=0,
            in_background=lambda work: work(),
        )
        self.game = Hangman.begin(self.context)
        self.game.start_round(self.context)
        self.ending = None

    @property
    def view(self):
        return self.game.view(self.context)

    def refusal_of(self, move):
        """Play the move, or give the reply that refuses it."""
        try:
            move = self.game.read_move(move, self.context.settings)
            move = self.game.fit_move(move, self.context)
            self.game.check_move(move, self.context)
        except RefusalError as refusal:
            return refusal.reply()
        mover = Mover(self.context.sides[0], ["ana"])
        self.ending = self.game.play(move, mover, self.context).ending
        return None
