"""A student's browser, which keeps the cookie that the server gives it."""

import json
import re

from tests.support.world import SocketPlayer


class Tab(SocketPlayer):
    def __init__(self, world, cookies):
        super().__init__(world)
        self.socket.disconnect()
        self.socket = world.socketio.test_client(world.app, flask_test_client=cookies)


class Browser:
    def __init__(self, world):
        self.world, self.web = world, world.app.test_client()

    def knows(self, code):
        """Whom the room's page offers to continue as, by name."""
        page = self.web.get(f"/r/{code}").text
        found = json.loads(re.search(r"data-signed-in='(.*?)'", page)[1])
        return {each["name"]: each["id"] for each in found}

    def tab(self, code):
        self.web.get(f"/r/{code}")
        return Tab(self.world, self.web)

    def scan(self, link):
        return self.web.post("/api/sign-in", json={"card": link.partition("#")[2]}).json
