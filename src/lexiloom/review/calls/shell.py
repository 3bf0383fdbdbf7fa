"""Calls that every screen shares: signing in, uploads, tasks, and quitting."""

from lexiloom.review.calls.base import Calls


class ShellCalls(Calls):
    def sign_in(self) -> object:
        return {"key": self.session.access.key}

    def begin_upload(self, upload: str, files: int, size: int) -> object:
        """Tell the id to send files to, which is new unless one is given. Refuse too much before any of it is sent."""
        return self.session.uploads.begin(upload, files, size)

    def uploaded(self, upload: str) -> object:
        return self.session.uploads.listing(upload)

    def remove_uploaded(self, upload: str, names: list[str]) -> object:
        self.session.uploads.remove(upload, names)
        return None

    def discard_upload(self, upload: str) -> object:
        self.session.uploads.discard(upload)
        return None

    def task(self, id: str) -> object:
        return self.session.tasks.get(id).progress()

    def cancel_task(self, id: str) -> object:
        self.session.tasks.get(id).cancel()
        return None

    def quit(self) -> object:
        self.session.stop()
        return None
