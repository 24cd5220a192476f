"""A step's key is a digest of all that makes its result: settings, files, code and inputs.

So a finished folder with that key is fresh, and nothing else need be asked.
"""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.files import artifacts
from lexloom.files.hashes import digest, file_digest
from lexloom.workflow import code_digest
from lexloom.workflow.stage import stamps
from lexloom.workflow.steps import Step, UserFiles

_SETTLED_NS = 2e9  # a file may change again within one tick of a coarse clock


class Origin(NamedTuple):
    key: str
    identity: str  # the same without any code
    settings: dict[str, Any]  # with files by their content
    code: str


class Keys:
    def __init__(self, cache_folder: Path, scripts: Path) -> None:
        self._file, self._scripts = cache_folder / "digests.json", scripts
        self._known: dict[str, list[Any]] = {}
        with suppress(OSError, ValueError):
            self._known = dict(json.loads(self._file.read_bytes()))
        self._has_news, self._origins = False, dict[str, Origin]()
        self._content, self._code = cache(self._content_of), cache(self._code_of)
        reader = file_digest(Path(code_digest.__file__))
        self._read = cache(lambda file: self._recall(reader, file, code_digest.bare_code))
        self.kept: dict[str, str] = {}  # by identity, the keys of work that older code did
        self.stamps: dict[UserFiles, str] = {}

    def of(self, step: Step) -> Origin:
        if step.signature not in self._origins:
            given = step.settings_with(self._content)
            settings = {name: value for name, value in given.items() if value is not None}
            inputs = [[name, *map(self.of, step.sources[name])] for name in sorted(step.sources)]
            identities, keys = ([[x, *(y[n] for y in own)] for x, *own in inputs] for n in (1, 0))
            identity = digest([step.stage, settings, step.shards, identities])
            code = self._code(self._scripts / f"{step.script}.py", *step.code)
            key = self.kept.get(identity) or digest([identity, code, keys])
            self._origins[step.signature] = Origin(key, identity, settings, code)
        return self._origins[step.signature]

    def keep(self, keys: dict[str, str]) -> None:
        self.kept = keys
        self._origins.clear()

    def save(self) -> None:
        if self._has_news:
            artifacts.write_text(self._file, json.dumps(self._known))

    def _code_of(self, *files: Path) -> str:
        return code_digest.code_digest(files, self._scripts, self._read)

    def _content_of(self, own: UserFiles) -> dict[str, str] | None:
        if not own.files and not own.names:
            return None
        if own.files:
            self.stamps[own] = stamps(own.spelling)
        return {"files": digest([own.names, [self._recall("", x, file_digest) for x in own.files]])}

    def _recall(self, kind: str, file: Path, compute: Callable[[Path], Any]) -> Any:
        """A file is read once for each size and time. No program can set back the last of these."""
        stat, name = file.stat(), kind + os.path.abspath(file)
        stamp = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        if (known := self._known.get(name)) and known[:3] == stamp:
            return known[3]
        is_settled, value = time.time_ns() - stat.st_ctime_ns > _SETTLED_NS, compute(file)
        if is_settled:
            self._known[name], self._has_news = [*stamp, value], True
        return value
