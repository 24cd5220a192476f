"""A step's key is a digest of all that makes its result: settings, files, code and inputs.

So a finished folder with that key is fresh, and nothing else need be asked.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.cache.code_digest import CodeDigests
from lexloom.cache.stage import stamps
from lexloom.files.hashes import digest
from lexloom.files.memo import FileMemo
from lexloom.steps.step import Step, UserFiles


class Origin(NamedTuple):
    key: str
    identity: str  # the same without any code
    settings: dict[str, Any]  # with files by their content
    code: str


class Keys:
    def __init__(self, memo: FileMemo, scripts: Path) -> None:
        self.memo, self._scripts = memo, scripts
        self._origins: dict[str, Origin] = {}
        self._content, self._code = cache(self._content_of), CodeDigests(scripts, memo).of
        self.kept: dict[str, str] = {}  # by identity, the keys of work that older code did
        self.stamps: dict[UserFiles, str] = {}

    def of(self, step: Step) -> Origin:
        if step.signature not in self._origins:
            given = step.settings_with(self._content)
            settings = {name: value for name, value in given.items() if value is not None}
            identity = digest([step.stage, settings, step.shards, self._inputs(step, "identity")])
            code = self._code(self._scripts / f"{step.script}.py", *step.code)
            key = self.kept.get(identity) or digest([identity, code, self._inputs(step, "key")])
            self._origins[step.signature] = Origin(key, identity, settings, code)
        return self._origins[step.signature]

    def _inputs(self, step: Step, field: str) -> dict[str, list[str]]:
        sources = sorted(step.sources.items())
        return {name: [getattr(self.of(x), field) for x in steps] for name, steps in sources}

    def reuse_key(self, step: Step) -> str:
        """The key, without what `step.varying` names and without the shards."""
        origin = self.of(step)
        given = origin.settings | self._inputs(step, "key")
        return digest([origin.code, {x: given[x] for x in given if x not in step.varying}])

    def keep(self, keys: dict[str, str]) -> None:
        self.kept = keys
        self._origins.clear()

    def _content_of(self, given: UserFiles) -> dict[str, str] | None:
        if not given.files and not given.names:
            return None
        if given.listing:
            return {"files": digest([given.names, given.digests])}
        if given.files:
            self.stamps[given] = stamps(given.spelling)
        return {"files": digest([given.names, list(map(self.memo.digest, given.files))])}
