"""Telling the host beforehand how many words cannot be asked in the way that they chose."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from game.questions import suited
from game.questions.material import ListKeys, Material
from game.rules.drills.returns import MIXED
from game.rules.drills.stakes import STAKES
from game.rules.setting import Settings
from game.words.dictionary import Dictionary
from game.words.entries import Entry


def fallbacks(
    entries: Sequence[Entry], settings: Settings, english: Dictionary, *, may_send_word: bool
) -> dict[str, int]:
    """How many are asked by each other kind. The drills that mix kinds need a word to be typed."""
    keys, ask = ListKeys.of(entries, settings, english), settings["ask"]
    judge = keys.language.judge(entries, settings)
    material = Material(judge, keys, settings, Random(), may_send_word)
    wanted = "type" if ask in (MIXED, STAKES) else ask
    kinds = (suited(wanted, entry, material).key.partition("-")[0] for entry in entries)
    # With stakes, a word that would have to be shown is played letter by letter.
    asked = Counter("hangman" if ask == STAKES and kind == "cover" else kind for kind in kinds)
    return {kind: count for kind, count in asked.items() if kind != wanted}
