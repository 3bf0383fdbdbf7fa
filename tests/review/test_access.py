"""Another account on the computer can connect to the port, read command lines, and listen once the port is free."""

import queue
import stat
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import url2pathname

import httpx
import pytest

from lexiloom.review.access import Access
from lexiloom.review.calls.registry import OWNERS
from lexiloom.review.server import serve as serve_here

posix = pytest.mark.skipif(sys.platform == "win32", reason="file modes")


def test_no_call_is_answered_without_the_secret(server):
    with server.connect() as client:
        right = client.headers.pop("Authorization")
        for name in *OWNERS, "upload":
            for headers in {}, {"Authorization": right[:-1]}, {"Authorization": "Bearer ü".encode()}:
                answer = client.post(f"/api/{name}", json={}, headers=headers)
                assert (answer.status_code, answer.headers.get("Lexiloom-Proof")) == (401, None)
        assert client.post("/api/overview", json={}, headers={"Authorization": right}).is_success


def test_a_secret_is_for_one_run_and_a_key_for_all():
    first, second = Access(1), Access(1)
    assert first.key == second.key
    assert not second.admits(f"Bearer {first.secret}")


@posix
def test_a_key_that_others_could_read_is_replaced(settings_folder):
    before = Access(1).key
    (stored,) = settings_folder.rglob("*.key")
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    stored.chmod(0o644)
    assert Access(1).key != before
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600


def test_works_where_no_key_can_be_kept(settings_folder, caplog):
    settings_folder.write_text("not a folder")
    assert Access(1).key != Access(1).key
    assert "will not outlive this server" in caplog.text


@posix
def test_the_browser_is_started_without_the_secret(built_example, server, open_tab, monkeypatch):
    opened, printed = queue.Queue(), []

    def run(*_):
        argument = opened.get(timeout=60)
        printed.append(page := Path(url2pathname(argument.removeprefix("file://"))))
        assert printed[0].rpartition("=")[2] not in argument
        assert stat.S_IMODE(page.parent.stat().st_mode) == 0o700
        page.write_text(page.read_text().replace(printed[0], server.address))
        assert open_tab(argument).names

    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("lexiloom.review.server._run", run)
    serve_here(built_example.path, announce=printed.append)
    assert not printed[1].parent.exists()


def test_the_page_needs_the_secret_once_and_puts_it_in_no_cookie_or_bookmark(server, context, open_tab):
    page = context.new_page()
    page.goto(server.root)
    assert "lacks the secret" in page.get_by_role("alertdialog").inner_text()
    assert "secret" not in open_tab(server.address).page.evaluate("location.href")
    assert open_tab(server.root).names
    assert context.cookies() == []


def test_a_tab_tells_nothing_to_whoever_takes_the_port(example_copy, serve, open_tab, stored):
    server, heard, asked = serve(example_copy.path), [], threading.Semaphore(0)

    class Impostor(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append((self.path, self.headers["Authorization"]))
            self.send_response(200)
            self.send_header("Lexiloom-Proof", "0")
            self.send_header("Lexiloom-Run", "0")
            self.end_headers()
            asked.release()

    tab = open_tab(server.address)
    name = tab.current
    server.kill()
    tab.press("a")
    tab.page.get_by_role("alertdialog").wait_for()
    with ThreadingHTTPServer(("127.0.0.1", server.port), Impostor) as impostor:
        threading.Thread(target=impostor.serve_forever, args=[0.01], daemon=True).start()
        assert all(asked.acquire(timeout=60) for _ in range(4))
        impostor.shutdown()
    assert {path for path, _ in heard} == {"/api/sign_in"}
    with serve(server.path, server.port).connect() as client:
        for _, secret in heard:
            answer = client.post("/api/overview", json={}, headers={"Authorization": secret})
            assert answer.status_code == httpx.codes.UNAUTHORIZED
    tab.do()
    assert stored(name).head.status == "accepted"
    tab.page.reload()
    tab.do()
