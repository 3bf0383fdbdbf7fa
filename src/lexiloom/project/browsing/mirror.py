"""The decisions in memory, since one screen asks about hundreds of terms."""

from collections.abc import Iterable

from lexiloom.core.files import StrPath
from lexiloom.curation.decisions import Action, Decisions
from lexiloom.curation.fields import Decision, Record

_FEW = 2000  # changed terms; beyond this, one query for everything is quicker than one for each


class Mirror(Decisions):
    """Writes to the project's store, and reads what it held at the last `catch_up`."""

    def __init__(self, project: StrPath) -> None:
        super().__init__(project)
        self._revision = 0
        self._by_key: dict[str, list[Record]] = {}

    def catch_up(self) -> None:
        """Read what anyone has done or undone meanwhile."""
        revision = super().revision
        if revision == self._revision:
            return
        changed = self.keys_changed(self._revision)
        if len(changed) > _FEW:
            self._by_key = super().by_key()
        else:
            for key in changed:
                self._by_key[key] = super().about(key)
        self._revision = revision

    def record(self, description: str, decisions: Iterable[Decision]) -> Action | None:
        action = super().record(description, decisions)
        self.catch_up()  # an editor's next step builds on this one
        return action

    @property
    def revision(self) -> int:
        return self._revision

    def about(self, key: str) -> list[Record]:
        return self._by_key.get(key, [])

    def by_key(self) -> dict[str, list[Record]]:
        return self._by_key
