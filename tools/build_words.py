"""Rebuild the dictionary and the easy, medium and hard lists from SCOWL."""

import re
from collections.abc import Iterable
from pathlib import Path

import click
from anyascii import anyascii

from game.paths import WORDLISTS
from game.words.blocklists import plural, read_terms, with_endings
from game.words.filter import is_blocked, is_unsuitable

DEBIAN_SCOWL = Path("/usr/share/dict/scowl")
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)
AMERICAN = ("english", "american")
EVERY_SPELLING = (*AMERICAN, "british", "british_z", "variant_1", "british_variant_1")
COMMON_SIZE = 20
# SCOWL also lists single letters and their plurals, such as "ks".
_PLAIN_WORD = re.compile("^(?![^aeiouy]{2}$)[a-z]{2,}$", re.MULTILINE)

# Short words are the hard ones in Hangman, above all those with a rare letter.
LEVELS = {
    "easy": (10, re.compile("[a-z]{5,9}")),
    "medium": (20, re.compile("[a-z]{6,7}")),
    "hard": (35, re.compile("(?=.*[fjkqvwxyz])[a-z]{4,6}")),
}


def read_scowl(folder: Path, largest: int, spellings: Iterable[str]) -> set[str]:
    """The plain words in SCOWL's sizes up to `largest`."""
    files = (
        folder / f"{name}-words.{size}" for name in spellings for size in SIZES if size <= largest
    )
    text = "\n".join(file.read_text("utf-8", "replace") for file in files if file.exists())
    # Ghost has no accents, so café is played as cafe.
    return set(_PLAIN_WORD.findall(anyascii(text)))


def derived_forms(words: Iterable[str]) -> set[str]:
    """What the regular endings make of these words."""
    forms: set[str] = set()
    for word in words:
        if len(word) > 2:
            forms |= {plural(word), word + "ly", *with_endings(word, "ed", "ing", "er", "est")}
    return forms


def build(scowl: Path) -> dict[str, set[str]]:
    """The words of each derived file, by its path under wordlists/."""
    everything = read_scowl(scowl, SIZES[-1], EVERY_SPELLING) | read_terms("additions")
    dictionary = {word for word in everything if not is_blocked(word)}
    suitable = {word for word in dictionary if not is_unsuitable(word)}
    files = {
        "dictionary.txt": dictionary,
        "support/common.txt": suitable & read_scowl(scowl, COMMON_SIZE, EVERY_SPELLING),
    }
    unused = suitable - derived_forms(read_scowl(scowl, 50, AMERICAN)) - read_terms("exclusions")
    for level, (size, shape) in LEVELS.items():
        tier = unused & read_scowl(scowl, size, AMERICAN)
        files[f"{level}.txt"] = set(filter(shape.fullmatch, tier))
        unused -= tier
    return files


@click.command(help=__doc__)
@click.option("--scowl", type=Path, default=DEBIAN_SCOWL, show_default=True, help="SCOWL's lists.")
@click.option("--output", type=Path, default=WORDLISTS, help="Write here instead of wordlists/.")
def main(scowl: Path, output: Path) -> None:
    for size in SIZES:
        if not (scowl / f"english-words.{size}").is_file():
            raise click.ClickException(
                f"SCOWL's english-words.{size} is not in {scowl}. "
                "Install it with `sudo apt install scowl`, or name its folder with --scowl."
            )
    for name, words in build(scowl).items():
        file = output / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(sorted(words)) + "\n", encoding="utf-8", newline="\n")
        click.echo(f"{name}: {len(words):,} words")


if __name__ == "__main__":
    main()
