"""A page's WebSocket, passed through the test so that it can lose messages or be cut."""

import json
import re


class Wire:
    def __init__(self, device):
        self.sent = []
        self.loses = lambda message: False
        self._is_cut = False
        self._ends = []
        device.tolerate("ERR_FAILED.*socket.io")
        device.page.route_web_socket(re.compile("socket.io"), self._connect)
        device.page.route(re.compile("transport=polling"), lambda route: route.abort())

    def _connect(self, page_end):
        if self._is_cut:
            page_end.close()
            return
        server_end = page_end.connect_to_server()
        self._ends += [page_end, server_end]

        def to_server(message):
            self.sent.append(message)
            server_end.send(message)

        def to_page(message):
            if not self.loses(message):
                page_end.send(message)

        page_end.on_message(to_server)
        server_end.on_message(to_page)

    def commands(self, name):
        """The fields of each such command that the page has sent."""
        events = [json.loads(m[m.index("[") :]) for m in self.sent if m.startswith("42")]
        return [fields for command, fields in events if command == name]

    def cut(self):
        self._is_cut = True
        while self._ends:
            self._ends.pop().close()

    def mend(self):
        self._is_cut = False
