"""What the window shows while the server runs."""

import io

import click
import segno

_WHITE, _BLACK = 231, 16  # of the 256 colours, since themes redefine the first 16


def greet(own_url: str, shared_urls: list[str], details: dict[str, str]) -> None:
    likeliest, *others = shared_urls or ["(this server has no network address)"]
    lines = [
        ("Students join at", likeliest),
        *(("or perhaps at", url) for url in others),
        ("On this computer", own_url),
        *details.items(),
    ]
    table = "".join(f"  {label + ':':<19}{value}\n" for label, value in lines)
    greeting = f"Wordroom is ready. To stop it, close this window or press Ctrl-C.\n\n{table}\n"
    try:
        click.echo(greeting + _qr_code(likeliest if shared_urls else own_url))
    except UnicodeEncodeError:  # some consoles cannot draw it
        click.echo(greeting.encode("ascii", "replace").decode())


def _qr_code(url: str) -> str:
    """segno draws the light squares, so they are made white on black whatever the theme."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    rows = drawing.getvalue().splitlines()
    return "".join(click.style(row, fg=_WHITE, bg=_BLACK) + "\n" for row in rows)
