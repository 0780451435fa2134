"""The kinds of question. Each poses an entry and judges what comes back, and does nothing else.

A kind knows no points, queue or room. To add one, extend `Question` in a file of its own, import
it here, and give it a template in templates/questions/ and a script in static/js/questions/.
"""

from game.questions import choose, cover, gap, hangman, listen, study, typing
from game.questions.material import Material
from game.questions.question import Question
from game.words.entries import Entry

__all__ = ["choose", "cover", "gap", "hangman", "listen", "study", "suited", "typing"]


def suited(key: str, entry: Entry, material: Material) -> type[Question]:
    """The kind that was asked for, or else the nearest that this entry can support."""
    wanted = Question.by_key[key]
    kinds = (wanted, *map(Question.by_key.__getitem__, wanted.fallbacks))
    return next(kind for kind in kinds if kind.suits(entry, material))
