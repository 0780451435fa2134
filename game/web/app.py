"""The app factory."""

import time
from collections.abc import Callable
from functools import cache

from flask import Flask
from flask_compress import Compress
from flask_socketio import SocketIO

from game.paths import TEMPLATES
from game.room.step import Library
from game.service.rooms import Rooms
from game.service.tasks import Tasks
from game.service.upkeep import Upkeep
from game.storage.sqlite import SqliteStore
from game.storage.store import Store
from game.transport.broadcaster import Broadcaster
from game.transport.sockets import create_socketio
from game.web.api import api
from game.web.assets import serve_assets
from game.web.config import LONGEST_HTTP_BODY, Config
from game.web.desk_pages import desk_pages
from game.web.dispatch import Dispatcher
from game.web.limits import Limits
from game.web.pages import pages
from game.web.proxy import behind_proxy
from game.web.safety import protect
from game.web.site import Site
from game.web.sockets import Handlers
from game.web.translation import speak_languages
from game.web.worker import Worker
from game.words.catalog import load_catalog
from game.words.dictionary import load_dictionary

SWEEP_SECONDS = 1


def create_app(*, seed: int | None = None) -> tuple[Flask, SocketIO]:
    """A Wordroom for test clients: the bundled words, rooms in memory, and no rate limit."""
    return build_app(Config(seed=seed, rate_limit=0), SqliteStore(None), _bundled_library())


def build_app(
    config: Config,
    store: Store,
    library: Library,
    *,
    clock: Callable[[], float] = time.time,
    start_task: Callable[..., object] | None = None,
) -> tuple[Flask, SocketIO]:
    app = _create_flask()
    socketio = create_socketio(app, config.engine, config.redis_url, config.allows_origin)
    app.wsgi_app = behind_proxy(app.wsgi_app, config.public_url)  # type: ignore[method-assign, assignment]

    server = socketio.server
    tasks = Tasks(
        start_task or socketio.start_background_task, socketio.sleep, server.eio.create_event
    )
    broadcaster, limits = Broadcaster(server), Limits(config.rate_limit, clock)
    rooms = Rooms(
        store,
        library,
        broadcaster,
        tasks,
        clock=clock,
        seed=config.seed,
        max_rooms=config.max_rooms,
    )
    dispatcher, upkeep = Dispatcher(rooms, limits, Worker(config.engine)), Upkeep(rooms, tasks)
    app.extensions["wordroom"] = Site(config, dispatcher, upkeep)
    Handlers(server, dispatcher, config.max_sockets)

    upkeep.start()
    tasks.repeat(broadcaster.sweep, SWEEP_SECONDS)
    tasks.repeat(limits.tidy_up, SWEEP_SECONDS)
    return app, socketio


def _create_flask() -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config.update(
        MAX_CONTENT_LENGTH=LONGEST_HTTP_BODY + 1,
        # Pages only: replies hold tokens, and static files are compressed ahead of time.
        COMPRESS_MIMETYPES=["text/html"],
        COMPRESS_ALGORITHM=["gzip"],
    )
    Compress(app)
    app.register_blueprint(pages)
    app.register_blueprint(desk_pages)
    app.register_blueprint(api)
    serve_assets(app)
    speak_languages(app)
    protect(app)
    return app


@cache
def _bundled_library() -> Library:
    return Library(load_catalog(), load_dictionary())
