import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ifaddr import IP, Adapter
from websocket import ABNF

from game.server.network import lan_urls
from game.transport.frames import MessageMeter


def adapter(name, address):
    return Adapter(name, name, [IP(address, 24, name)])


def test_the_likeliest_classroom_address_comes_first(monkeypatch):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth1", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 0)),
        adapter("wlan0", "192.168.1.20"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_urls("0.0.0.0", 4000) == ["http://192.168.1.20:4000", "http://172.17.0.1:4000"]


@pytest.mark.parametrize(
    ("host", "urls"), [("127.0.0.1", []), ("::1", []), ("192.0.2.5", ["http://192.0.2.5:80"])]
)
def test_only_an_address_that_is_listened_on_is_offered(host, urls):
    assert lan_urls(host, 80) == urls


@settings(derandomize=True, deadline=None)
@given(
    messages=st.lists(st.lists(st.integers(1, 200), min_size=1, max_size=4), max_size=4),
    chunk=st.integers(1, 300),
)
def test_the_meter_measures_whole_messages_however_the_bytes_arrive(messages, chunk):
    stream = b""
    for fragments in messages:
        for position, size in enumerate(fragments, 1):
            opcode = ABNF.OPCODE_TEXT if position == 1 else ABNF.OPCODE_CONT
            stream += ABNF.create_frame("x" * size, opcode, position == len(fragments)).format()
            stream += ABNF.create_frame("ping", ABNF.OPCODE_PING).format()
    meter = MessageMeter(limit=400)
    allowed = all(meter.allows(stream[at : at + chunk]) for at in range(0, len(stream), chunk))
    assert allowed == all(sum(fragments) <= 400 for fragments in messages)
