"""What a file of decisions has said of each pair, and since when. A merge goes by it.

The file itself cannot tell a row that was deleted from one that it never had.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lexloom.files import artifacts, saving
from lexloom.pairs.relations import Pair


class State(NamedTuple):
    verdict: str | None  # None once the row is gone
    since: float


class History:
    def __init__(self, decisions: Path) -> None:
        self._decisions, self._file = decisions, saving.beside(decisions, "history")
        self.states: dict[Pair, list[State]] = {}  # the latest last
        if decisions.exists():  # or else a download may restore it
            with suppress(FileNotFoundError, ValueError):
                rows = json.loads(self._file.read_bytes())
                self.states = {(a, b): [State(*x) for x in states] for a, b, states in rows}

    def record(self, pair: Pair, verdict: str | None, time: float) -> None:
        states = self.states.setdefault(pair, [])
        if not states:
            states.append(State(verdict, time))
        elif states[-1].verdict != verdict:  # another machine's clock may have been ahead
            states.append(State(verdict, max(time, states[-1].since)))

    def record_all(self, verdicts: Mapping[Pair, str], time: float) -> None:
        for pair in sorted({*self.states, *verdicts}):
            self.record(pair, verdicts.get(pair), time)

    def save(self) -> None:
        rows = [[*pair, states] for pair, states in self.states.items()]
        with artifacts.writing(self._file) as partial:
            partial.write_text(json.dumps(rows), encoding="utf-8")
            artifacts.copy_access(self._decisions, partial)
