import itertools
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import pytest

from lexiloom.project.browsing.browser import Browser


@contextmanager
def deciding(server, names):
    """Add terms one after another, and yield the list of those that the server has confirmed."""
    confirmed, stop = [], threading.Event()

    def decide():
        with suppress(httpx.TransportError):
            while not stop.is_set():
                body = {"project": project, "edit": "add", "arguments": {"term": (term := next(names))}}
                client.post("api/decide", json=body).raise_for_status()
                confirmed.append(term)
                time.sleep(0.005)

    with server.connect() as client, ThreadPoolExecutor() as pool:
        project = client.post("api/overview", json={}).json()["project"]
        running = pool.submit(decide)
        try:
            yield confirmed
        finally:
            stop.set()
        running.result()


def assert_kept(path, terms):
    with Browser(path) as browser, browser.current() as edition:
        assert edition.entry("pump").variants["de"][0].term.examples
        assert {edition.entry(term).head.status for term in terms} == {"accepted"}


def test_killing_the_server_loses_nothing_confirmed(serve, example_copy):
    chance, names, kept = random.Random(0), (f"term {n}" for n in itertools.count()), []
    for _ in range(3):
        server = serve(example_copy.path)
        with deciding(server, names) as confirmed:
            time.sleep(chance.uniform(0.1, 0.3))
            server.kill()
        kept += confirmed
    assert_kept(example_copy.path, kept)


def test_killing_a_build_loses_nothing_and_the_server_goes_on(server, example_rows, tmp_path):
    chance, text = random.Random(0), tmp_path / "text.tsv"
    with deciding(server, (f"term {n}" for n in itertools.count())) as confirmed:
        for _ in range(2):
            rows = [{code: code for code in example_rows[0]}, *chance.sample(example_rows, 300)]
            text.write_text("".join(f"{row['en']}\t{row['de']}\t{row['fr']}\n" for row in rows), "utf-8")
            with subprocess.Popen([sys.executable, "-m", "lexiloom", "build", text, "-o", server.path]) as build:
                time.sleep(chance.uniform(0.5, 2))
                build.kill()
    assert_kept(server.path, confirmed)


def test_takes_another_port_if_its_own_is_in_use(serve, example_copy):
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        server = serve(example_copy.path, occupant.getsockname()[1])
        assert server.port != occupant.getsockname()[1]
    assert server.address.startswith(f"http://127.0.0.1:{server.port}/?secret=")
    assert "<title>Lexiloom</title>" in httpx.get(server.address, timeout=60).text


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_a_logout_ends_it_quietly_and_leaves_no_upload(serve, example_copy, settings_folder, ending):
    server = serve(example_copy.path)
    with server.connect() as client:
        upload = client.post("api/begin_upload", json={"upload": "", "files": 1, "size": 1}).json()
    [folder] = settings_folder.rglob(upload)
    server.process.send_signal(ending)
    server.process.communicate(timeout=60)
    assert server.process.returncode == 0
    assert not folder.exists()


def test_a_mistake_is_one_line_and_opens_no_tab(cli, built_example, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    for arguments, reason in [
        ([tmp_path], "is not a project"),
        ([built_example.path, "-l", "en,ko"], "no text in ko"),
        ([built_example.path, "-l", "en"], "at least one target"),
    ]:
        status, out, err = cli("review", *arguments, "--port", 0)
        assert (status, out, opened, reason in err, err.count("\n")) == (2, "", [], True, 1)
