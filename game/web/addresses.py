"""Where other devices find this server."""

from urllib.parse import urlsplit

from flask import request

from game.web.running import running


def reachable_roots() -> list[str]:
    """Addresses that a phone can reach, best first. `localhost` is of no use to one."""
    config, asked_at = running().config, request.url_root.rstrip("/")
    if config.public_url:
        roots = [config.public_url]
    elif urlsplit(asked_at).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
        roots = config.lan_urls() or [asked_at]
    else:
        roots = [asked_at, *config.lan_urls()] if asked_at in config.lan_urls() else [asked_at]
    return list(dict.fromkeys(roots))
