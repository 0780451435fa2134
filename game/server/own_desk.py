"""Opening the browser on this computer's own desk, whichever start of Wordroom is serving it."""

import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from game.server import network, tickets
from game.server.notes import read_note, write_note

_ADDRESS_NOTE = "address.txt"
_PATIENCE_SECONDS = 2


def note_address(data_dir: Path, host: str, port: int) -> None:
    with suppress(OSError):  # a full disk is no reason not to start
        write_note(data_dir / _ADDRESS_NOTE, f"{host} {port}")


def running_at(data_dir: Path) -> str | None:
    """Where the server that has this folder answers. The note may be left from an earlier one."""
    with suppress(OSError, ValueError, HTTPException):
        host, port = read_note(data_dir / _ADDRESS_NOTE).split()
        connection = HTTPConnection(network.own_host(host), int(port), timeout=_PATIENCE_SECONDS)
        with closing(connection):
            connection.request("GET", "/healthz")
            if connection.getresponse().status in (200, 503):
                return network.own_url(host, int(port))
    return None


def link_to_desk(data_dir: Path, url: str) -> str:
    return f"{url}/desk#ticket={tickets.issue(data_dir)}"


def open_in_browser(link: str) -> bool:
    """The link is shown only if need be, since this window may be on the projector."""
    if not (opened := webbrowser.open(link)):
        minutes = tickets.LIFE_SECONDS // 60
        click.echo(f"No browser opened. Open your desk here, within {minutes} minutes:\n{link}")
    return opened
