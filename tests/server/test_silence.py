"""Kept apart, because it has to wait out a real ping."""

import json
from contextlib import closing

import requests
import websocket

from tests.support.programs import wait_until


def test_phones_that_lose_their_signal_are_noticed(server, connect):
    ana = connect(server).create("Ana")

    def join(name):
        return f'421["join",{{"code":"{ana.code}","name":"{name}","autoload":true}}]'

    polling = f"{server.url}/socket.io/?EIO=4&transport=polling"
    polling += "&sid=" + json.loads(requests.get(polling).text[1:])["sid"]
    requests.post(polling, "40\x1e" + join("Ben"))
    phone = websocket.create_connection(
        f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
    )
    with closing(phone.sock):
        phone.send("40")
        phone.send(join("Cy"))
        wait_until(lambda: len(ana.payloads("away")) == 2, seconds=40)
    assert [row["connected"] for row in ana.state["players"]] == [True, False, False]
