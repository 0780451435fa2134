"""The app factory."""

import time
from collections.abc import Callable
from functools import cache

from flask import Flask
from flask_socketio import SocketIO

from game.desk.desk_store import DeskStore
from game.desk.for_rooms import DesksForRooms
from game.desk.quotas import Quotas
from game.paths import TEMPLATES
from game.room.change import Facilities, SharedWords
from game.service.alarms import Tasks
from game.service.capacity import Capacity
from game.service.dispatch import Dispatcher
from game.service.limits import Limits
from game.service.open_rooms import RoomsOfDesks
from game.service.rooms import Rooms
from game.service.upkeep import Upkeep
from game.storage.sqlite import SqliteStore
from game.storage.store import Store
from game.transport.broadcaster import Broadcaster
from game.transport.sockets import create_socketio
from game.web.api import api
from game.web.assets import serve_assets
from game.web.bodies import release_body
from game.web.config import Config
from game.web.desk_api import serve_desks
from game.web.desk_keys import key_api
from game.web.pages import pages
from game.web.parts import parts
from game.web.proxy import behind_proxy
from game.web.reach import reach_api
from game.web.report_api import report_api
from game.web.running import RunningServer
from game.web.safety import protect
from game.web.sockets import Handlers
from game.web.translation import speak_languages
from game.web.wordlists import wordlists
from game.web.worker import Worker
from game.words.catalog import load_catalog
from game.words.dictionary import load_dictionary
from game.words.reader import LARGEST_FILE

SWEEP_SECONDS = 1


def create_app(*, seed: int | None = None) -> tuple[Flask, SocketIO]:
    """A Wordroom for test clients: the bundled words, rooms in memory, and no rate limit."""
    return build_app(Config(seed=seed, rate_limit=0), SqliteStore(None), _bundled_words())


def build_app(
    config: Config,
    store: Store,
    words: SharedWords,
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
    worker = Worker(config.engine)
    quotas = Quotas(clock, rate_limit=config.rate_limit, password=config.host_password)
    desk_store = DeskStore(store, quotas, clock, pause=lambda: tasks.sleep(0))
    facilities = Facilities(words, DesksForRooms(desk_store), worker.run, worker.start, config.seed)
    rooms = Rooms(store, facilities, broadcaster, tasks, clock)
    dispatcher = Dispatcher(rooms, limits, Capacity(rooms, tasks, config.max_rooms))
    upkeep = Upkeep(rooms, tasks)
    app.extensions["wordroom"] = RunningServer(config, rooms, dispatcher, upkeep, worker)
    serve_desks(app, config, desk_store, RoomsOfDesks(rooms), tasks)
    Handlers(server, dispatcher, config.max_sockets)

    upkeep.start()
    tasks.repeat(broadcaster.sweep, SWEEP_SECONDS)
    tasks.repeat(limits.tidy_up, SWEEP_SECONDS)
    return app, socketio


def _create_flask() -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FILE + 1
    app.register_blueprint(pages)
    app.register_blueprint(parts)
    app.register_blueprint(api)
    app.register_blueprint(wordlists)
    app.register_blueprint(report_api)
    app.register_blueprint(reach_api)
    app.register_blueprint(key_api)
    app.extensions["bytes_held"] = 0
    app.teardown_request(release_body)
    serve_assets(app)
    speak_languages(app)
    protect(app)
    return app


@cache
def _bundled_words() -> SharedWords:
    return SharedWords(load_catalog(), load_dictionary())
