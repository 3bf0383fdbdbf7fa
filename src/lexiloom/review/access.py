"""Keeping other accounts out. Anyone on the computer can connect to 127.0.0.1, or listen there once we have stopped.

So the secret in the address dies with the server. A tab that has shown it is given a lasting key, which it keeps in
memory alone and never sends. With it, the tab works out the next server's secret and tells it from an impostor.
"""

import hmac
import logging
import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

_KEY_BYTES = 32


class Access:
    """The secrets of one run of the server. `static/model/access.js` derives the same."""

    def __init__(self, port: int, run: str = "") -> None:
        self.run = run or secrets.token_hex(16)
        """Public, and different each time."""
        self.key = _sign(_account_key(), b"tabs")
        # With the port in them, whoever listens on another one cannot pass them on.
        self.secret = _sign(self.key.encode(), f"tab {port} {self.run}".encode())
        self.proof = _sign(self.key.encode(), f"server {port} {self.run}".encode())

    def admits(self, authorization: str) -> bool:
        return hmac.compare_digest(authorization.encode(), f"Bearer {self.secret}".encode())


def settings_folder() -> Path:
    return platformdirs.user_config_path("lexiloom", appauthor=False)


def _sign(key: bytes, message: bytes) -> str:
    return hmac.new(key, message, "sha256").hexdigest()[:32]


def _account_key() -> bytes:
    """Keep the key with the account's settings, since a project's folder is shared, copied and backed up."""
    path = settings_folder() / "review.key"
    with suppress(OSError):
        if _is_private(path) and len(key := path.read_bytes()) == _KEY_BYTES:
            return key
    key = secrets.token_bytes(_KEY_BYTES)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            (draft := Path(folder, path.name)).touch(0o600)
            if not _is_private(draft):
                raise PermissionError("other accounts could read it")
            draft.write_bytes(key)
            draft.replace(path)
    except OSError as error:
        logging.getLogger("lexiloom").warning(
            "Cannot keep %s (%s), so an open tab will not outlive this server.", path, error.strerror or error
        )
    return key


def _is_private(path: Path) -> bool:
    if sys.platform == "win32":
        return True  # a profile's folders are closed to other accounts
    found = path.lstat()
    return found.st_uid == os.getuid() and not found.st_mode & 0o077
