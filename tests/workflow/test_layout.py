"""The direction of imports, and the rules."""

import ast
import re
import subprocess
import sys

import pytest

from commands import warm_python
from lexloom.branches import BRANCHES
from runs import REPO

LIBRARY = REPO / "scripts" / "lexloom"
MACHINERY = ("settings", "steps", "cache", "runs", "published")
SHELLS = {"cli", "report"}
# In a branch, these may know of the workflow and of results/. The rest is its maths.
PLANNING = re.compile(
    r"(^|/)(settings|\w*steps|\w*commands?|published|lookup|token_vectors|substituter|first_use"
    r"|profiler|generation)\.py$|^(methods|report|export)/"
)


def imports(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def level(package):
    return {"cli": 4, "report": 3, "files": 0}.get(package, 2 if package in BRANCHES else 1)


def test_imports_point_one_way():
    assert {x.name for x in LIBRARY.glob("*.py")} == {"__init__.py", "__main__.py", "branches.py"}
    for file in LIBRARY.glob("*/**/*.py"):
        package, _, rest = file.relative_to(LIBRARY).as_posix().partition("/")
        names = list(imports(file))
        for other in {x.split(".")[1] for x in names if x.startswith("lexloom.")} - {package}:
            assert level(other) < level(package) or level(other) == level(package) == 1, (
                file,
                other,
            )
        plans = package in (*SHELLS, *MACHINERY, "terminal") or (
            package in BRANCHES and PLANNING.search(rest)
        )
        assert plans or not any(
            x.startswith(tuple(f"lexloom.{y}." for y in MACHINERY)) for x in names
        ), file
        assert package in ("cli", "runs") or not any(x.startswith("snakemake") for x in names)
    for file in REPO.glob("scripts/[!l]*/*.py"):
        used = {x.split(".")[1] for x in imports(file) if x.startswith("lexloom.")}
        assert used & set(BRANCHES) <= {file.parent.name}, file
        assert file.stem not in {*sys.stdlib_module_names, "utils", "helpers"}


def test_the_machinery_names_no_branch():
    files = [
        x
        for package in (*MACHINERY, "files", "terminal", *SHELLS)
        for x in (LIBRARY / package).glob("*.py")
    ]
    rules = (REPO / f"workflow/rules/{name}.smk" for name in ("common", "stage", "report"))
    for file in [*files, REPO / "Snakefile", *rules]:
        assert not re.search(rf"""["'./]({"|".join(BRANCHES)})["'./]""", file.read_text()), file


@pytest.mark.slow
def test_each_rule_has_its_own_text_and_the_script_of_its_name(tmp_path):
    command = [warm_python(), "-m", "lexloom", "run", "--list-rules"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    texts = dict(re.findall(r"^(\w+)(?: \((.+)\))?$", printed, re.MULTILINE))
    assert len(set(texts.values()) - {""}) == len(texts) > 60
    rules = "".join(file.read_text() for file in REPO.glob("workflow/rules/*.smk"))
    stages = re.findall(r'^use rule stage as (\w+) with:(?:\n .*)*?cached\("(\w+)"', rules, re.M)
    assert all(rule == stage for rule, stage in stages)
    scripts = {x.stem for x in REPO.glob("scripts/[!l]*/*.py")}
    assert {stage for _, stage in stages} == scripts - {"publish", "report_page"}


@pytest.mark.slow
def test_the_docs_show_todays_rule_graph(tmp_path):
    drawn = subprocess.check_output(
        [sys.executable, REPO / "docs/draw_graph.py"], cwd=tmp_path, text=True
    )
    assert "encode --> vectors" in drawn
    assert drawn == (REPO / "docs" / "graph.md").read_text()
