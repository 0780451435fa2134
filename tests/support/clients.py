"""Script players for a real server."""

import select
import threading

import requests
import socketio
import websocket

from tests.support.programs import wait_until


class Client:
    """What the two transports share: commands in the game's own words."""

    code = token = client_id = None

    def ok(self, command, **fields):
        reply = self.send(command, **fields)
        assert reply["ok"], reply
        self.code = reply.get("code", self.code)
        self.token = reply.get("token", self.token)
        if command in ("create", "join"):
            self.client_id = reply["client_id"]
        return reply

    def create(self, name, **fields):
        self.ok("create", name=name, **{"autoload": True, **fields})
        return self

    def join(self, code, name, **fields):
        self.ok("join", code=code, name=name, **{"autoload": True, **fields})
        return self

    def rejoin(self, earlier, **fields):
        return self.ok("join", code=earlier.code, token=earlier.token, **fields)["state"]

    @property
    def state(self):
        return self.ok("state")["state"]

    def wait_for(self, condition):
        """The first state of which the condition is true."""
        return wait_until(lambda: condition(state := self.state) and state)


class _TlsWebSocket(websocket.WebSocket):
    """Never reads while it writes.

    python-socketio's client has a thread for each, and OpenSSL allows one at a time. When they
    overlap, a read can report the end of a connection that is still open.
    """

    def __init__(self, **options):
        super().__init__(**options)
        self.lock = threading.RLock()  # held while sending, which a read does to answer a close

    def recv(self):
        connection = self.sock
        with self.lock:
            is_waiting = connection.pending()
        if not is_waiting:
            select.select([connection], [], [], connection.gettimeout())
        with self.lock:
            return super().recv()


class SocketClient(Client):
    def __init__(self, url, transport="websocket", path="socket.io", **options):
        self.events = []
        if url.startswith("https:"):
            options["websocket_extra_options"] = {"class_": _TlsWebSocket}
        self.socket = socketio.Client(reconnection=False, **options)
        self.socket.on("*", lambda event, data: self.events.append((event, data)))
        self.socket.connect(url, transports=[transport], socketio_path=path, wait_timeout=20)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def send(self, command, **fields):
        return self.socket.call(command, fields, timeout=20)

    def payloads(self, kind):
        updates = [data for event, data in list(self.events) if event == "update"]
        return [each for update in updates for each in update["payloads"] if each["type"] == kind]

    def close(self):
        connection = self.socket.eio
        self.socket.disconnect()
        if connection.ws:
            connection.ws.shutdown()
        if connection.http:
            connection.http.close()


class HttpClient(Client):
    def __init__(self, url):
        self.url = url

    def send(self, command, **fields):
        code = fields.pop("code", self.code)
        path = "" if command == "create" else f"/{code}/{command}"
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = requests.post(
            f"{self.url}/api/rooms{path}", json=fields, headers=headers, timeout=20
        )
        self.status = response.status_code
        return response.json()


def on_turn(*players):
    turn = players[0].state["match"]["turn"]
    return next(player for player in players if player.client_id == turn["client_id"])
