"""A walk through the pairs. Each decision goes to the file at once."""

from collections.abc import Sequence

from lexloom.thesaurus import decisions_file
from lexloom.thesaurus.decisions import Decisions
from lexloom.thesaurus.relations.table import Related


class Session:
    def __init__(self, pairs: Sequence[Related], decisions: Decisions) -> None:
        self.pairs, self._decisions, self._sheet = pairs, decisions, decisions.sheet
        self.place = 0
        self.answers: list[tuple[int, str | None]] = []  # None is a skip

    @property
    def pair(self) -> Related | None:
        return self.pairs[self.place] if self.place < len(self.pairs) else None

    def answer(self, verdict: str | None) -> str | None:
        """Returns the file's verdict, which is another if someone else was quicker."""
        pair = self.pairs[self.place]
        if verdict and not self._change(pair, None, verdict):
            verdict = None
        self.answers.append((self.place, verdict))
        self.place += 1
        while self.pair and self._sheet.get(self.pair.word, self.pair.neighbour):
            self.place += 1
        return self._sheet.get(pair.word, pair.neighbour)

    def undo(self) -> None:
        self.place, verdict = self.answers.pop()
        if verdict:
            self._change(self.pairs[self.place], verdict, None)

    def _change(self, pair: Related, old: str | None, new: str | None) -> bool:
        with decisions_file.editing(self._decisions.path, self._decisions.spelt) as self._sheet:
            if is_as_left := self._sheet.get(pair.word, pair.neighbour) == old:
                self._sheet.put(pair.word, pair.neighbour, new)
        return is_as_left
