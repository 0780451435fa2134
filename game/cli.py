"""The `wordroom` command."""

import gc
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from platformdirs import user_data_path

from game.arena.commands import arena, bot
from game.server.options import Options
from game.transport.engines import ENGINES
from game.transport.imports import import_socketio_for_serving

_dictionary_option = click.option(
    "--dictionary",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="WORDROOM_DICTIONARY",
    help="Ghost's and the bots' dictionary, one word a line.",
)


def _read_public_url(context: click.Context, flag: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise click.BadParameter("must look like https://school.example/wordroom")
    return url.rstrip("/")


@click.group(
    invoke_without_command=True,
    context_settings={"auto_envvar_prefix": "WORDROOM", "show_default": True},
)
@click.option("--host", default="0.0.0.0", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=4000, help="The port to listen on.")
@click.option("--open-desk", is_flag=True, help="Open this computer's own desk in the browser.")
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("wordroom", appauthor=False),
    help="Where rooms are stored.",
)
@click.option("--redis", metavar="URL", help="Keep rooms in Redis, shared between processes.")
@_dictionary_option
@click.option(
    "--wordlists",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of more lists for the lobby's dropdown.",
)
@click.option(
    "--public-url",
    metavar="URL",
    callback=_read_public_url,
    help="The address in join links and QR codes.",
)
@click.option(
    "--rate-limit",
    type=click.IntRange(min=0),
    default=50,
    help="Commands a second for each seat or connection; 0 is off.",
)
@click.option("--max-rooms", type=click.IntRange(min=1), default=10_000, help="Rooms at one time.")
@click.option(
    "--keep-days",
    type=click.IntRange(1, 36_500),
    default=400,
    help="Days that a class is kept after its last use.",
)
@click.option("--host-password", metavar="TEXT", help="Needed to make a desk or host a class.")
@click.option("--seed", type=int, help="Make words, first turns and bots repeatable.")
@click.option("--debug-payloads", is_flag=True, help="Log every command and payload.")
@click.option(
    "--async-mode", type=click.Choice(list(ENGINES)), default="eventlet", help="The event loop."
)
@click.pass_context
def main(context: click.Context, /, **flags: Any) -> None:
    """Serve live Hangman and Ghost.

    Each flag is also an environment variable: WORDROOM_PORT, and so on.
    """
    if context.invoked_subcommand:
        return
    options = Options(**flags)
    if options.open_desk and options.redis:
        raise click.UsageError("--open-desk does not go with --redis. Try `wordroom desks`.")
    gc.disable()  # what is loaded from here on is kept, so collecting would only slow the start
    try:
        engine = ENGINES[options.async_mode]()
    except ModuleNotFoundError as error:
        raise click.ClickException(f"This needs {error.name}: pip install {error.name}") from error
    # Only now, because the engine has to patch the standard library before Flask is imported.
    import_socketio_for_serving()
    from game.server.launch import LaunchError, launch

    try:
        launch(options, engine)
    except LaunchError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@_dictionary_option
@click.option(
    "--min-length", type=click.IntRange(2, 8), default=4, help="The shortest losing word."
)
@click.option(
    "--ends",
    type=click.Choice(["right", "both"]),
    default="right",
    help="Where letters go; both is Superghost.",
)
@click.argument("fragment", default="")
@click.pass_context
def solve(
    context: click.Context, dictionary: Path | None, min_length: int, ends: str, fragment: str
) -> None:
    """Explain a Ghost position, for the player about to move."""
    from game.rules.ghost_solver import explain
    from game.words.dictionary import load_dictionary

    if fragment and not (fragment.isascii() and fragment.isalpha()):
        raise click.BadParameter("must be letters from a to z", param_hint="FRAGMENT")
    try:
        words = load_dictionary(dictionary or context.find_root().params["dictionary"])
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    click.echo("\n".join(explain(words, fragment.lower(), min_length, ends)))


@main.command()
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="The server's.")
@click.option("--redis", metavar="URL", help="The server's.")
@click.option(
    "--public-url", metavar="URL", callback=_read_public_url, help="The address in the link."
)
@click.option("--new-link", metavar="DESK", help="Replace this desk's key, and print its new link.")
@click.pass_context
def desks(context: click.Context, /, new_link: str | None, **given: Any) -> None:
    """List the server's desks, or issue a new link for a lost one. The server may be running."""
    from game.server import desks

    flags = context.find_root().params | {name: value for name, value in given.items() if value}
    store = flags["data_dir"], flags["redis"]
    url = flags["public_url"] or f"http://localhost:{flags['port']}"
    try:
        click.echo(desks.new_link(new_link, *store, url) if new_link else desks.list_desks(*store))
    except desks.DesksError as error:
        raise click.ClickException(str(error)) from error


main.add_command(arena)
main.add_command(bot)
