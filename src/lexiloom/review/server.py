"""Serving the page on this machine alone."""

import gc
import logging
import shutil
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.garbage import collector_paused
from lexiloom.lang.codes import resolve
from lexiloom.project.manifest import Manifest
from lexiloom.review.access import Access

HOST = "127.0.0.1"
_OPENING_SECONDS = 120  # time enough for any browser to start
_SWITCH_SECONDS = 0.0005  # Python's own 5 ms would add up to a wait, while another thread prepares or exports


def serve(
    path: StrPath | None = None,
    languages: Sequence[str] | None = None,
    *,
    port: int = 0,
    open_browser: bool = True,
    announce: Callable[[str], object] = print,
) -> None:
    """Serve the page until interrupted or told to quit. It opens on a project's entries, or else on the start screen.

    If the port is in use, or is 0, a free one is taken. `announce` gets the address, which holds the secret that the
    server requires.
    """
    if languages and path is None:
        raise LexiloomError("languages are chosen among those of a project: name one")
    known = Manifest.read(Path(path)).languages if path is not None else []  # a mistake must not open a tab
    if languages and len(resolve(languages, known)) < min(2, len(known)):
        raise LexiloomError(f"name a source and at least one target language from {', '.join(known)}")
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        access = Access(port)
        # The browser starts while the termbase loads, and its request waits at the socket.
        address = f"http://{HOST}:{port}/?secret={access.secret}"
        announce(address)
        with opening(address) if open_browser else nullcontext(), suppress(KeyboardInterrupt):
            _run(path, languages, listener, access)


@contextmanager
def opening(address: str) -> Iterator[None]:
    """Send the browser to the address through a private file, since every account can read a command line."""
    # A browser from a snap, as on Ubuntu, sees neither /tmp nor hidden folders.
    parent = Path.home() if Path.home().joinpath("snap").is_dir() else None
    with tempfile.TemporaryDirectory(prefix="lexiloom-", dir=parent, ignore_cleanup_errors=True) as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={address}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        removal = threading.Timer(_OPENING_SECONDS, shutil.rmtree, [folder, True])  # a closed terminal cleans nothing
        removal.start()
        try:
            yield
        finally:
            removal.cancel()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        logging.getLogger("lexiloom").info("Port %d is not free, so another is used.", port)
        listener = socket.create_server((HOST, 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a body waits 40 ms behind its headers
    return listener


def _run(path: StrPath | None, languages: Sequence[str] | None, listener: socket.socket, access: Access) -> None:
    with collector_paused():
        import uvicorn

        from lexiloom.review.app import create_app
        from lexiloom.review.session import Session

        session = Session(access, path, languages)
        gc.freeze()  # the collector need not walk a million terms again and again

    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # a logout, too, must remove the uploads
    sys.setswitchinterval(_SWITCH_SECONDS)
    with session:
        config = uvicorn.Config(
            create_app(session),
            http="h11",
            ws="none",
            loop="asyncio",
            lifespan="off",
            log_level="warning",
            proxy_headers=False,
        )
        server = uvicorn.Server(config)
        session.stop = lambda: setattr(server, "should_exit", True)
        server.run([listener])
