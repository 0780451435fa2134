"""What a printed sheet needs to know of a list. The page lays it out."""

from typing import Any

from msgspec import to_builtins

from game.questions.language import ListLanguage, direction_of
from game.room.desk_link import KeptList
from game.words.dictionary import Dictionary
from game.words.units import unit_rows


def prompts(kept: KeptList, english: Dictionary) -> dict[str, Any]:
    """Each entry has its clue and its sentence as a question on a screen would show them."""
    language, _ = ListLanguage.of([entry.word for entry in kept.words], kept.settings, english)
    judge = language.judge(kept.words, kept.settings)
    words = [
        {**to_builtins(entry), "cue": judge.masked_clue(entry), "gap": judge.gapped(entry)}
        for entry in kept.words
    ]
    about = {"title": kept.title, "language": language.tag, "units": unit_rows(kept.words)}
    return {**about, "direction": direction_of(kept.words[0].word), "words": words}
