"""Count what the filter refuses among the lines of FILE, or else among real names from Faker."""

import hashlib
import pkgutil
import time
from collections.abc import Collection, Iterator
from importlib import import_module
from typing import TextIO

import click

from game.words.filter import is_rude

LONGEST_CHAT = 300


def faker_names(languages: tuple[str, ...]) -> Iterator[str]:
    """The names in Faker's locales for these languages, or in all of them."""
    try:
        people = import_module("faker.providers.person")
    except ImportError:
        raise click.ClickException("The names come from Faker: pip install faker") from None
    for locale in pkgutil.iter_modules(people.__path__):
        if languages and locale.name.partition("_")[0] not in languages:
            continue
        provider = import_module(f"{people.__name__}.{locale.name}").Provider
        lists = (getattr(provider, field) for field in dir(provider) if "names" in field)
        for names in lists:
            if isinstance(names, list | tuple | dict):
                yield from (name for name in names if isinstance(name, str))


def is_held_out(name: str) -> bool:
    """Half of the names are for tuning the filter. This is the other half."""
    return hashlib.sha256(name.encode()).digest()[0] % 2 == 1


def report(texts: Collection[str], show: str | None) -> None:
    if not texts:
        raise click.ClickException("There is no text to measure.")
    started = time.process_time()
    refused = set(filter(is_rude, texts))
    milliseconds = (time.process_time() - started) * 1000
    if show:
        click.echo("\n".join(sorted(refused if show == "refused" else set(texts) - refused)))
    click.echo(f"refused {len(refused):,} of {len(texts):,} ({len(refused) / len(texts):.2%})")
    per_line = milliseconds / sum(map(len, texts)) * LONGEST_CHAT
    click.echo(f"{per_line:.2f} ms of CPU for every {LONGEST_CHAT} characters")


@click.command(help=__doc__)
@click.argument("file", type=click.File(encoding="utf-8"), required=False)
@click.option("--show", type=click.Choice(["refused", "passed"]), help="List these texts too.")
@click.option("--language", "-l", multiple=True, help="Take only this language's names: es, ar…")
def main(file: TextIO | None, show: str | None, language: tuple[str, ...]) -> None:
    if file:
        report(set(file.read().splitlines()) - {""}, show)
    else:
        report(set(filter(is_held_out, faker_names(language))), show)


if __name__ == "__main__":
    main()
