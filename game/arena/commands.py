"""`wordroom bot` and `wordroom arena`. The server imports this, so the rest is imported on use."""

import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from game.arena.league import League, Standing


def _check_output(context: click.Context, flag: click.Parameter, path: Path | None) -> Path | None:
    """Before the games, so that a slip costs neither the run nor somebody's bot."""
    if path and path.suffix == ".py":
        raise click.BadParameter(f"{path} looks like a bot, and would be overwritten")
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    return path


_OUTPUT: dict[str, Any] = {
    "type": click.Path(dir_okay=False, writable=True, path_type=Path),
    "callback": _check_output,
}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("code")
@click.option(
    "--url",
    metavar="URL",
    default="http://localhost:4000",
    envvar="WORDROOM_URL",
    help="The server's address.",
)
def bot(file: Path, code: str, url: str) -> None:
    """Play FILE's move(view, words) in the room CODE, until Ctrl-C."""
    from game.arena.connection import RoomError
    from game.arena.live import play_live
    from game.arena.process import BotError

    _prepare_terminal()
    try:
        with suppress(KeyboardInterrupt):
            play_live(file, code, url, click.echo)
    except (RoomError, BotError) as error:
        raise click.ClickException(str(error)) from error


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", default="ghost", metavar="ghost|hangman", help="The game to play.")
@click.option(
    "--games", type=click.IntRange(1, 1_000_000), default=100, help="Games for each pair."
)
@click.option("--seed", type=int, help="Repeat an earlier run.")
@click.option(
    "--dictionary",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="WORDROOM_DICTIONARY",
    help="The words to play with, one a line.",
)
@click.option(
    "--move-seconds", type=click.FloatRange(0.01, 3600), default=1.0, help="The time for a move."
)
@click.option("--csv", help="Write the standings here.", **_OUTPUT)
@click.option("--html", help="Write a page with the cross-table and replays here.", **_OUTPUT)
@click.pass_context
def arena(
    context: click.Context,
    files: tuple[str, ...],
    game: str,
    games: int,
    seed: int | None,
    dictionary: Path | None,
    move_seconds: float,
    csv: Path | None,
    html: Path | None,
) -> None:
    """Rank bots by playing every pair, with no server.

    Each FILE defines move(view, words); easy, medium and hard can stand for files.

    This is no sandbox: a bot can do whatever you can. Run only files that you trust.
    """
    from random import randrange

    from game.arena import results
    from game.games import GAMES

    if game not in GAMES:
        raise click.BadParameter(f"must be {' or '.join(GAMES)}", param_hint="--game")
    seed = randrange(1_000_000) if seed is None else seed
    dictionary = dictionary or context.find_root().params.get("dictionary")
    _prepare_terminal()
    with closing(_league(files, game, games, seed, dictionary, move_seconds)) as league:
        title = GAMES[game].rules.title
        click.echo(f"{title}: {len(files)} bots, {games} games a pair, --seed {seed}")
        if games % 2:
            click.echo("With an odd number of games, first moves cannot be even.", err=True)
        outcome = results.Results(title, games, seed, _play(league))
    click.echo(f"\n{results.as_text(outcome)}")
    for path, render in ((csv, results.as_csv), (html, results.as_html)):
        try:
            if path:
                path.write_bytes(render(outcome))
        except OSError as error:
            raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from error


def _league(
    files: tuple[str, ...], game: str, games: int, seed: int, path: Path | None, seconds: float
) -> "League":
    from game.arena.entrants import enter
    from game.arena.league import League
    from game.arena.process import LOAD_SECONDS, BotProcess
    from game.arena.referee import Referee
    from game.words.dictionary import load_dictionary

    try:
        dictionary = load_dictionary(path)
        words, to_load = "\n".join(dictionary), LOAD_SECONDS * max(1, seconds)
        entrants = enter(files, lambda at: BotProcess(at, words, seed=seed, load_seconds=to_load))
        return League(entrants, Referee(game, dictionary, (games + 1) // 2, seed, seconds), games)
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def _play(league: "League") -> "list[Standing]":
    """Progress is a bar in a terminal, and a line for each tenth in a log."""
    click.echo("This is no sandbox: each bot runs with your rights.", err=True)
    for fault in league.load():
        click.echo(f"Cannot play, so it forfeits: {fault}", err=True)
    total, shown = league.games_in_all, 0
    with click.progressbar(length=total, label="Playing", show_pos=True, file=sys.stderr) as bar:

        def show(played: int) -> None:
            nonlocal shown
            bar.update(played - shown)
            if not sys.stderr.isatty() and played * 10 // total > shown * 10 // total:
                click.echo(f"{played}/{total} games", err=True)
            shown = played

        return league.play(show)


def _prepare_terminal() -> None:
    """Any name can be printed, and being terminated cleans up as Ctrl-C does."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    # A shell starts its background jobs with SIGINT ignored, and Python would leave it so.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
