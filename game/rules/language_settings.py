"""The settings that belong to a list: its language, and how strictly it is spelled."""

from game.phrases import translatable
from game.rules.setting import Setting
from game.words.languages import AUTO, LANGUAGES, is_language_tag

LANGUAGE_SETTINGS = (
    Setting(
        "language",
        translatable("Language of the words"),
        "text",
        AUTO,
        options=(
            (AUTO, translatable("Automatic")),
            *sorted(
                ((each.tag, each.name) for each in LANGUAGES.values()), key=lambda pair: pair[1]
            ),
        ),
        allows=lambda text: text == AUTO or is_language_tag(text),
    ),
    Setting(
        "accents",
        translatable("Accents"),
        "select",
        "nearly",
        options=(
            ("nearly", translatable("A missing one is nearly right")),
            ("ignore", translatable("May be left out")),
            ("strict", translatable("e and é are different")),
        ),
    ),
    Setting(
        "articles",
        translatable("Articles and “to”"),
        "select",
        "nearly",
        options=(
            ("nearly", translatable("A missing one is nearly right")),
            ("optional", translatable("May be left out")),
            ("required", translatable("Must be typed")),
        ),
        advanced=True,
    ),
)
