"""A digest of the code that a stage runs: its script and the modules that it imports.

Comments, docstrings, layout and the modules' places are left out.
"""

import ast
import re
from functools import cache
from pathlib import Path
from typing import Any

from lexloom.files.hashes import digest, file_digest
from lexloom.files.memo import FileMemo

# These only plan jobs, so all that they decide is in a step's settings. No script imports them.
PLANNING = r"lexloom\.((\w+\.)*steps|settings\.(section|schema|variants))(\..+)?"
# These decide how a stage is called and what it prints, never what it computes.
_CALLING = r"lexloom(\.(cache\.stage|terminal|files\.(errors|artifacts))(\..+)?)?"
_PLUMBING = re.compile(f"{PLANNING}|{_CALLING}")
Imports = list[tuple[str, list[str]]]


class CodeDigests:
    def __init__(self, scripts: Path, memo: FileMemo) -> None:
        self._scripts, reader = scripts, file_digest(Path(__file__))
        self._read = cache(lambda file: memo.recall(reader, file, bare_code))
        self._imported = cache(self._imported_by)
        self.of = cache(self._of)

    def _of(self, *files: Path) -> str:
        found: dict[Path, Any] = {}
        pending = [(file, file.parent) for file in map(Path.resolve, files)]
        while pending:
            file, home = pending.pop()
            if file not in found:
                is_ours = file.is_relative_to(self._scripts)
                used = self._imported(file, self._scripts if is_ours else home)
                names = sorted((name, self._read(module)[0]) for name, module in used)
                found[file] = [self._read(file)[0], names]
                pending += [(module, home) for _, module in used]
        return digest(sorted(found.values()))

    def _imported_by(self, file: Path, home: Path) -> list[tuple[str, Path]]:
        imports = self._read(file)[1]
        modules = ((name, _module(places, file, self._scripts, home)) for name, places in imports)
        return [(name, module) for name, module in modules if module]


def _module(candidates: list[str], importer: Path, scripts: Path, home: Path) -> Path | None:
    """Ours, or one that lies beside a user's file."""
    for name in candidates:
        if _PLUMBING.fullmatch(name):
            break
        dots = len(name) - len(name.lstrip("."))
        above = scripts if name.startswith("lexloom.") else home
        path = (importer.parents[dots - 1] if dots else above).joinpath(*name.split("."))
        for file in (path.with_name(f"{path.name}.py"), path / "__init__.py"):
            if file.is_file():
                return file
    return None


def bare_code(file: Path) -> tuple[str, Imports]:
    """A digest of the code, and each name that it imports with the modules that may hold it."""
    try:
        return _bare_source(file.read_bytes())
    except (SyntaxError, ValueError):  # a template; or a fault, which its job will show
        return file_digest(file), []


@cache
def _bare_source(source: bytes) -> tuple[str, Imports]:
    tree, imports = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [(ast.unparse(x), [x.name]) for x in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            inner = f"{module}." if node.module else module
            imports += [(ast.unparse(x), [inner + x.name, module]) for x in node.names]
    # A user's packages may hold code of their own.
    inside = [places[0] for _, places in imports if not places[0].startswith("lexloom.")]
    imports += [("", [x[: dot.start()]]) for x in inside for dot in re.finditer(r"\b\.", x)]
    return digest(_bare(tree)), imports


def _bare(node: Any) -> Any:
    """Empty fields are left out, as each version of Python adds some."""
    if isinstance(node, ast.AST):
        fields = {name: _bare(x) for name, x in ast.iter_fields(node) if x not in (None, [])}
        return [type(node).__name__, fields]
    return [_bare(x) for x in node if not _is_idle(x)] if isinstance(node, list) else ascii(node)


def _is_idle(node: Any) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or (isinstance(node, ast.ImportFrom) and str(node.module).startswith("lexloom."))
