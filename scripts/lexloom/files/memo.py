"""What was found in files, so that each is read once for each size and time."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexloom.files import artifacts
from lexloom.files.hashes import file_digest

_SETTLED_NS = 2e9  # a file may change again within one tick of a coarse clock


class FileMemo:
    def __init__(self, cache_folder: Path) -> None:
        self._file, self._has_news = cache_folder / "digests.json", False
        self._known: dict[str, list[Any]] = {}
        with suppress(OSError, ValueError):
            self._known = dict(json.loads(self._file.read_bytes()))

    def digest(self, file: Path) -> str:
        return str(self.recall("", file, file_digest))

    def recall(self, kind: str, file: Path, compute: Callable[[Path], Any]) -> Any:
        stat, name = file.stat(), kind + os.path.abspath(file)
        stamp = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]  # no program sets back the last
        if (known := self._known.get(name)) and known[:3] == stamp:
            return known[3]
        is_settled, value = time.time_ns() - stat.st_ctime_ns > _SETTLED_NS, compute(file)
        if is_settled:
            self._known[name], self._has_news = [*stamp, value], True
        return value

    def save(self) -> None:
        if self._has_news:
            artifacts.write_text(self._file, json.dumps(self._known))
