"""The web application: pages, Socket.IO and the HTTP API."""

from game.web.app import create_app

__all__ = ["create_app"]
