"""The container's health check. It fails unless a move could be saved now."""

import os
from http.client import HTTPConnection

connection = HTTPConnection("127.0.0.1", int(os.environ["WORDROOM_PORT"]), timeout=10)
connection.request("GET", "/healthz")
raise SystemExit(connection.getresponse().status != 200)
