"""Living behind a reverse proxy, perhaps at a sub-path."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

_LOOPBACK = ("127.", "::1", "::ffff:127.")


def behind_proxy(app: WSGIApplication, public_url: str | None) -> WSGIApplication:
    """Believe X-Forwarded headers from this machine only: any client could make them up."""
    prefix = urlsplit(public_url or "").path
    forwarded = ProxyFix(app, x_for=1, x_proto=1, x_prefix=1)

    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if prefix:
            # A proxy may pass the sub-path on or strip it; both work.
            path = environ["PATH_INFO"]
            if path == prefix or path.startswith(f"{prefix}/"):
                environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
            environ["SCRIPT_NAME"] = prefix
        trusted = environ.get("REMOTE_ADDR", "").startswith(_LOOPBACK)
        return (forwarded if trusted else app)(environ, start_response)

    return handle
