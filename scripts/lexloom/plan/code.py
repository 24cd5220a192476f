"""A digest of the code that a stage runs: its script and the project modules that it imports.

Comments, docstrings and blank lines are left out. The digest is of source text, as syntax trees
differ between Python versions.
"""

import ast
import io
import tokenize
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lexloom.plan.steps import digest

# They decide how a stage is called and what it prints, never what it computes.
_PLUMBING = {
    "lexloom.workflow.stage",
    "lexloom.terminal.progress",
    "lexloom.files.errors",
    "lexloom.files.artifacts",
}


@cache
def code_digest(scripts: Path, script: str, modules: tuple[str, ...] = ()) -> str:
    start = scripts / f"{script}.py"
    found = {start}
    pending = [start, *_files(scripts, modules)]
    while pending:
        found.add(file := pending.pop())
        pending += [other for other in _files(scripts, _read(file)[1]) if other not in found]
    return digest([_read(file)[0] for file in sorted(found)])


def _files(scripts: Path, modules: Iterable[str]) -> list[Path]:
    own = (name for name in modules if name.startswith("lexloom.") and name not in _PLUMBING)
    paths = (scripts.joinpath(*name.split(".")).with_suffix(".py") for name in own)
    return [path for path in paths if path.is_file()]


@cache
def _read(file: Path) -> tuple[str, list[str]]:
    """The file's bare code, and the names of the modules that it may import."""
    source = file.read_text(encoding="utf-8")
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]]
    imports = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif _is_docstring(node, lines):
            assert isinstance(node, ast.Expr) and node.end_lineno
            lines[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
    return "\n".join(line.rstrip() for line in lines if line.strip()), imports


def _is_docstring(node: ast.AST, lines: list[str]) -> bool:
    return (
        isinstance(node, ast.Expr)
        and isinstance(node.value, ast.Constant)
        and isinstance(node.value.value, str)
        and not lines[node.lineno - 1][: node.col_offset].strip()
    )
