"""`lexiloom-app`, which needs no console. One runs for each account: a second launch opens a tab of the first."""

import argparse
import http.client
import os
import sys
import time
import traceback
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from lexiloom.core.errors import LexiloomError
from lexiloom.core.locks import locked
from lexiloom.review.access import settings_folder

_PORT = 8642  # that of `lexiloom review`, so that bookmarks serve both
_PATIENCE_SECONDS = 60  # with a first launch that is still starting, or just ending
_HANDOVER_SECONDS = 30  # for a browser to read the file that sends it on


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as for the commands
    folder, has_console = settings_folder(), sys.stderr is not None
    folder.mkdir(0o700, parents=True, exist_ok=True)
    log = folder / "log.txt"
    if sys.stdout is None or sys.stderr is None:
        sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8", errors="replace")
    argparse.ArgumentParser("lexiloom-app", description="Open Lexiloom in the browser.").parse_args()
    try:
        with suppress(KeyboardInterrupt):
            _launch(folder, has_console)
    except Exception as error:
        print(f"{time.ctime()}: Lexiloom could not run: {error}", file=sys.stderr)
        if not isinstance(error, LexiloomError):
            traceback.print_exc()
        if not has_console:  # or nothing at all would be seen to happen
            webbrowser.open(log.as_uri())
        sys.exit(2)


def _launch(folder: Path, has_console: bool) -> None:
    from lexiloom.review.server import opening, serve

    note, began = folder / "running", time.monotonic()

    def announce(address: str) -> None:
        note.unlink(missing_ok=True)
        note.touch(0o600)  # it holds the secret
        note.write_text(address)
        if has_console:
            print(
                f"{address}\nLexiloom opens in your browser. End it there with Quit, or here with Ctrl+C.", flush=True
            )

    while time.monotonic() - began < _PATIENCE_SECONDS:
        with ExitStack() as held:
            if _is_first(folder, held):
                held.callback(note.unlink, missing_ok=True)
                serve(port=_PORT, announce=announce)
                return
        if address := _running(note):
            if has_console:
                print(f"{address}\nLexiloom is running already, and opens in your browser.", flush=True)
            with opening(address):
                time.sleep(_HANDOVER_SECONDS)
            return
        time.sleep(0.2)
    raise LexiloomError("it is running already, but does not answer: end it, or restart the computer")


def _is_first(folder: Path, held: ExitStack) -> bool:
    try:
        held.enter_context(locked(folder / "running.lock", ""))
    except LexiloomError:
        return False
    return True


def _running(note: Path) -> str:
    """Return the address of the first launch if it answers. A note that a killed one left opens nothing."""
    with suppress(OSError, ValueError, KeyError, http.client.HTTPException):
        url = urlsplit(address := note.read_text())
        headers = {
            "Authorization": f"Bearer {parse_qs(url.query)['secret'][0]}",
            "Content-Type": "application/json",
            "Origin": f"http://{url.netloc}",
        }
        with closing(http.client.HTTPConnection(url.netloc, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("POST", "/api/projects", "{}", headers)
            if connection.getresponse().status == http.HTTPStatus.OK:
                return address
    return ""
