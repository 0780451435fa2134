"""Questions on a board of one's own. Each drill is a policy: what comes next, and what it pays."""

from game.phrases import translatable
from game.rules.drills.drill import Drill
from game.rules.drills.ladder import Ladder
from game.rules.drills.preview import fallbacks
from game.rules.drills.returns import MIXED, Returns
from game.rules.drills.stakes import STAKES, Stakes
from game.rules.setting import Setting

__all__ = ["ASK", "MIXED", "STAKES", "Drill", "Ladder", "Returns", "Stakes", "fallbacks"]

ASK = Setting(
    "ask",
    translatable("Questions"),
    "select",
    "hangman",
    options=(
        (MIXED, translatable("Mixed: what each student needs")),
        (STAKES, translatable("Stakes: back yourself")),
        ("type", translatable("Type the word")),
        ("choose", translatable("Choose from four")),
        ("gap", translatable("Fill the gap")),
        ("listen", translatable("Listen and type")),
        ("cover", translatable("Look, cover, write")),
        ("hangman", translatable("Hangman")),
    ),
)
