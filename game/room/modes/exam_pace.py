"""Whether a list can be tested at each student's own pace, or has to be dictated."""

from collections import Counter
from collections.abc import Sequence

from game.phrases import counted, translatable
from game.questions.dictated import Dictated
from game.questions.material import ListKeys, Material
from game.refusals import invalid
from game.room.change import Change
from game.rules.drills.answer_sheet import kind_for, kinds_for
from game.rules.setting import Setting
from game.words.entries import Entry

PACE = Setting(
    "pace",
    translatable("Pace"),
    "select",
    "auto",
    options=(
        ("auto", translatable("Whichever suits the list")),
        ("own", translatable("Each at their own pace")),
        ("host", translatable("Dictation: you move the class on")),
    ),
)
_NAMED_AS_UNASKABLE = 5


def chosen(change: Change) -> str:
    return _pace_for(change.room.replay or change.listed(), _material(change))


def require_askable(change: Change) -> None:
    if change.room.settings["pace"] != "own":
        return
    ask, material = change.room.settings["ask"], _material(change)
    entries = change.room.replay or change.listed()
    if mute := [each.word for each in entries if kind_for(ask, each, material) is Dictated]:
        why = counted(
            "{count} word has no clue, sentence or recording ({words}). Choose a dictation.",
            "{count} words have no clue, sentence or recording ({words}). Choose a dictation.",
            len(mute),
            words=mute[:_NAMED_AS_UNASKABLE],
        )
        raise invalid("pace", why)


def fallbacks(change: Change) -> dict[str, int]:
    entries, ask = change.room.replay or change.listed(), change.room.settings["ask"]
    material, wanted = _material(change), kinds_for(ask)[0].key

    def count() -> dict[str, int]:
        if _pace_for(entries, material) == "host":
            return {Dictated.key: len(entries)}
        kinds = (kind_for(ask, entry, material).key.partition("-")[0] for entry in entries)
        return Counter(kind for kind in kinds if kind != wanted)

    asked: dict[str, int] = change.facilities.offload(count)
    return asked


def _material(change: Change) -> Material:
    entries, settings = change.from_list().entries(), change.room.settings
    keys = ListKeys.of(entries, settings, change.facilities.words.dictionary)
    return Material(keys.language.judge(entries, settings), keys, settings, change.rng, False)


def _pace_for(entries: Sequence[Entry], material: Material) -> str:
    """Left to the list, it is dictated unless each word has a clue, or what it is asked by."""
    ask, pace = material.settings["ask"], str(material.settings["pace"])
    if pace != "auto":
        return pace
    if all(kinds_for(ask)[0].suits(entry, material) for entry in entries):
        return "own"
    is_askable = all(kind_for(ask, entry, material) is not Dictated for entry in entries)
    return "own" if is_askable and any(map(material.has_cue, entries)) else "host"
