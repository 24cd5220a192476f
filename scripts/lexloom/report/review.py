"""The page's side of the file of decisions, which all branches with pairs share."""

from collections.abc import Mapping
from typing import Any

from lexloom.files import saving
from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest
from lexloom.pairs import decisions_file
from lexloom.pairs.history import History
from lexloom.pairs.listing import Exported, Pairs
from lexloom.pairs.relations import RELATIONS, SAME


class Review:
    ACTIONS = ("decide", "exported")

    def __init__(self, branches: Mapping[str, Pairs]) -> None:
        self._file = next(iter(branches.values())).decisions
        self._words = {word for pairs in branches.values() for word in pairs.words}
        self._branches = branches
        self.lists = {branch: x.exported for branch, x in branches.items() if x.exported}

    def facts(self) -> dict[str, Any]:
        return {
            "file": self._file.name,
            "project": digest(str(self._file.resolve())),  # local pages share a browser's storage
            "relations": RELATIONS,
            "same": SAME,
            "spellings": list(decisions_file.capitalised(self._words).items()),
            "lists": [
                (x, self._branches[x].title, self._branches[x].value_title) for x in self.lists
            ],
        }

    def stamp(self) -> str:
        return saving.stamp(self._file)

    def state(self) -> list[tuple[str, str, str, int]]:
        """Each decision, and when it was made."""
        if not (verdicts := decisions_file.read(self._file, self._words).verdicts):
            return []
        (history := History(self._file)).record_all(verdicts, self._file.stat().st_mtime)
        return [(*x, verdicts[x], int(1000 * history.states[x][-1].since)) for x in verdicts]

    def exported(self, branch: str) -> list[Exported]:
        if branch not in self.lists:
            raise LexloomError(f"This run has no pairs of '{branch}'. Reload the page.")
        return self.lists[branch]()

    def decide(self, word: str, other: str, old: str | None, new: str | None) -> bool:
        """False if somebody else was quicker."""
        return decisions_file.decide(self._file, self._words, (word, other), old, new)[0]
