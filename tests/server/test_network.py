import socket

import pytest
from ifaddr import IP, Adapter

from game.server import network
from game.server.network import lan_urls


def adapter(name, address, prefix=24):
    return Adapter(name, name, [IP(address, prefix, name)])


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
    "real", ["en0", "wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz", "Qualcomm QCA9377"]
)
@pytest.mark.parametrize("address", ["192.168.99.20", "203.1.2.3"])
@pytest.mark.parametrize(
    "other",
    [
        adapter("bridge100", "192.168.64.1"),
        adapter("utun4", "10.8.0.6"),
        adapter("TAP-Windows Adapter V9", "10.8.0.6"),
        adapter("WireGuard Tunnel", "10.2.0.2"),
        adapter("Hyper-V Virtual Ethernet Adapter", "172.20.16.5", 20),
        adapter("ZeroTier One", "10.147.17.9"),
        adapter("office", "10.2.0.2", 32),
        adapter("mynet", "10.0.3.1"),
    ],
    ids=lambda other: other.name,
)
def test_a_vpn_or_virtual_adapter_is_offered_last(monkeypatch, real, address, other):
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [other, adapter(real, address)])
    assert lan_urls("0.0.0.0", 80) == [f"http://{address}:80", f"http://{other.ips[0].ip}:80"]


@pytest.mark.parametrize(
    ("host", "urls"), [("127.0.0.1", []), ("::1", []), ("192.0.2.5", ["http://192.0.2.5:80"])]
)
def test_only_an_address_that_is_listened_on_is_offered(host, urls):
    assert lan_urls(host, 80) == urls


def test_a_port_that_another_program_has_at_localhost_is_passed_over(monkeypatch, keep):
    listen = network.listen
    busy = keep(socket.create_server(("127.0.0.1", 0))).getsockname()[1]

    def listen_as_windows_does(host, port):
        return port if host == "0.0.0.0" else listen(host, port)

    monkeypatch.setattr(network, "listen", listen_as_windows_does)
    assert network.listen_from("0.0.0.0", busy) > busy
