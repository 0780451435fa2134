"""Desks on a real server: `wordroom desks`, a kill, and the manual's example."""

import os
import re
import subprocess
import sys

import pytest
import requests

from tests.support.programs import require
from tests.support.server import ROOT, Server


def wordroom_desks(*arguments):
    command = [sys.executable, ROOT / "app.py", "desks", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=90)


def call(server, key, method, path="", **fields):
    headers = {"Authorization": f"Bearer {key}"}
    url = f"{server.url}/api/desk{path}"
    return requests.request(method, url, json=fields, headers=headers, timeout=30)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_lost_desk_is_found_and_given_a_new_link(store, tmp_path, request):
    flags = ["--redis", request.getfixturevalue("desk_redis").url] if store == "redis" else []
    where = ["--data-dir", tmp_path, *flags]
    with Server(tmp_path, "--debug-payloads", *flags) as server:
        lost = call(server, "", "POST", "s").json()["key"]
        call(server, lost, "POST", "/classes", name="7B French", students=["Wilhelmina"])
        listing = wordroom_desks(*where).stdout
        assert "Wilhelmina" not in listing
        desk_id = next(line for line in listing.splitlines() if "7B French" in line).split()[0]

        link = wordroom_desks(*where, "--new-link", desk_id, "--public-url", "https://a.example/w")
        address, _, key = link.stdout.strip().partition("#key=")
        assert address == "https://a.example/w/desk"
        assert call(server, lost, "GET").status_code == 401
        assert call(server, key, "GET").json()["classes"][0]["name"] == "7B French"
        assert key not in server.output
        assert lost not in server.output
        assert not list(tmp_path.glob("desks.*"))

    assert "7B French" in wordroom_desks(*where).stdout
    assert "There is no desk nobody" in wordroom_desks(*where, "--new-link", "nobody").stderr


def test_a_wrong_folder_is_reported_and_left_empty(tmp_path):
    result = wordroom_desks("--data-dir", tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "has no store" in result.stderr


@pytest.mark.parametrize("engine", ["eventlet", "gevent"])
def test_the_manuals_desk_outlives_a_kill_and_travels_as_a_file(tmp_path, engine):
    require("curl")
    require("jq")
    manual = (ROOT / "docs/desk-api.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1] + 'echo "$key"'
    with Server(tmp_path, "--async-mode", engine) as server:
        environment = os.environ | {"WORDROOM_URL": server.url}
        said = subprocess.check_output(["sh", "-ec", script], env=environment, timeout=60)
        code, row, key = said.decode().splitlines()
        assert row == '{"name":"Ana","attempts":{}}'
        server.kill()
        server.start()
        assert [room["code"] for room in call(server, key, "GET").json()["rooms"]] == [code]
        headers = {"Authorization": f"Bearer {call(server, '', 'POST', 's').json()['key']}"}
        file = call(server, key, "GET", "/export").content
        url = f"{server.url}/api/desk/import"
        added = requests.post(url, data=file, headers=headers, timeout=30).json()
        assert (added["lists"], added["classes"], added["reports"]) == (1, 1, 0)
