"""The walk-throughs, with the commands, config and keys that their pages give.

Smaller settings keep the runs short. With LEXLOOM_TEST_PAGES=1 they run as written, which takes
minutes, and each line of output that a page shows must have been printed.
"""

import json
import math
import os
import pty
import re
import select
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import engines
from commands import warm_python
from runs import REPO, Project, wordnet_at_hand

pytestmark = pytest.mark.slow

AS_WRITTEN = bool(os.environ.get("LEXLOOM_TEST_PAGES"))
# A config; or a command, the output that is shown, and the prose up to the next block.
STEP = re.compile(
    r"^```yaml\n(?P<config>(?s:.*?))```"
    r"|^    \$ (?P<command>.*)\n(?P<shown>(?:\n*    (?!\$ ).*\n)*)(?P<prose>(?:(?!    |```).*\n)*)",
    re.M,
)
NUMBER = re.compile(r"(\d+(?:\.\d+)?)")
ENV = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "COLUMNS": "100",
}


def in_a_terminal(command, folder, keys):
    """Each key is pressed once a question has been asked."""
    ours, theirs = pty.openpty()
    streams, printed = dict.fromkeys(("stdin", "stdout", "stderr"), theirs), b""
    with subprocess.Popen(command, shell=True, cwd=folder, env=ENV, **streams) as process:
        os.close(theirs)
        pressed = 0
        with suppress(OSError):  # Linux ends a terminal's output so
            while select.select([ours], [], [], 120)[0] and (more := os.read(ours, 4096)):
                printed += more
                if printed.count(b"q quit") > pressed:
                    os.write(ours, keys[pressed].encode())
                    pressed += 1
        os.close(ours)
    return process.returncode, printed.decode().replace("\r", "")


def in_a_shell(command, folder):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, shell=True, cwd=folder, env=ENV, text=True, **streams)
    return done.returncode, done.stdout


def missing_lines(shown, printed):
    """A line of `…` stands for any lines."""
    lines = iter(printed.splitlines())
    wanted = (x.strip() for x in shown.splitlines() if x.strip() not in ("", "…"))
    return [x for x in wanted if not any(is_alike(x, line) for line in lines)]


def is_alike(shown, printed):
    """Another processor rounds otherwise, which can move a count by one, or a figure by 3%."""
    one, other = (NUMBER.split(" ".join(x.replace(",", "").split())) for x in (shown, printed))
    return one[::2] == other[::2] and all(
        math.isclose(float(x), float(y), rel_tol=0.03, abs_tol=x.isdigit())
        for x, y in zip(one[1::2], other[1::2], strict=True)
    )


@pytest.fixture
def follow(tmp_path, wordnet_tables, monkeypatch):
    """Gives what each command last printed. The README shows one more command in two folders."""
    if not AS_WRITTEN:
        Project(tmp_path).add_wordnet(wordnet_tables)
        (programs := tmp_path / ".bin").mkdir()
        shutil.copy(Path(warm_python()).with_name("lexloom"), programs)
        monkeypatch.setitem(ENV, "PATH", f"{programs}{os.pathsep}{ENV['PATH']}")

    def follow(page, smaller, in_readme=None):
        outputs, missing = {}, []
        steps = list(STEP.finditer((REPO / "docs" / page).read_text()))
        if in_readme:
            readme = {x["command"]: x for x in STEP.finditer((REPO / "README.md").read_text())}
            steps.append(readme[in_readme])
        for step in steps:
            if step["config"]:
                (tmp_path / "config.yaml").write_text(step["config"])
            elif (command := step["command"]).startswith("pip install "):  # the tests have it
                assert command.split()[-1] in (REPO / "envs/constraints.txt").read_text().split()
            else:
                if command.startswith("lexloom run"):
                    Project(tmp_path).configure(wordnet_at_hand() | ({} if AS_WRITTEN else smaller))
                keys = re.findall("<kbd>(.)</kbd>", step["prose"])
                status, printed = (
                    in_a_terminal(command, tmp_path, keys)
                    if keys
                    else in_a_shell(command, tmp_path)
                )
                assert status == 0, f"{command}\n{printed[-3000:]}"
                if AS_WRITTEN and (lines := missing_lines(step["shown"], printed)):
                    print(f"$ {command}\n{printed}")  # to mend the page by
                    missing += lines
                outputs[command] = printed
        assert not missing
        return outputs

    return follow


def test_a_search_engineer_loads_rules_and_refreshes(follow, monkeypatch):
    with engines.opensearch() as server:
        monkeypatch.setitem(ENV, "OPENSEARCH", server.url)
        printed = follow(
            "search-synonyms.md",
            {"encoder": {"precision": "int8"}},
            'lexloom rules "unemploymnet benifits"',
        )
    before, after = (json.loads(printed[x]) for x in printed if "filter_path=hits" in x)
    assert before["hits"]["total"]["value"] == 0 < after["hits"]["total"]["value"]
    assert re.search(r"new rules +[1-9]", printed["lexloom diff before results"])


def test_a_lexicographer_drafts_and_edits_an_entry(follow, tmp_path):
    small = {"senses": {"background": 0, "lexicon": "none"}}
    printed = follow("drafting-an-entry.md", small, "lexloom senses power")
    assert "4 senses in 50 uses" in printed["lexloom senses stock"]
    assert "[stock] raising" in printed["lexloom concordance stock"]
    entries = {x["word"]: x["senses"] for x in json.loads((tmp_path / "entries.json").read_text())}
    assert len(entries) == 6 and len(entries["power"]) == 3
    assert [(x["definition"], x["uses"]) for x in entries["stock"][2:]] == [
        ("farm animals", 3),
        ("the descendants of one individual", 3),
    ]


def test_a_linguist_finds_a_lost_sense(follow, tmp_path):
    (tmp_path / "targets.txt").write_text("decline\nimmigration\n")
    change = {"targets": "targets.txt", "uses": {"max": 30}, "sgns": {"epochs": 1, "dimensions": 8}}
    small = {"corpus": ["speeches/18[56]*", "speeches/19[7-9]*"], "change": change}
    printed = follow("comparing-periods.md", small)
    assert re.search(r"decline .* changed \(\d+%\): .*lost", printed["lexloom change --top 5"])
    entry = json.loads((tmp_path / "decline.json").read_text())
    (lost,) = (x for x in entry["senses"] if x["change"] == "lost")
    assert lost["example"]["date"] < "1900" and lost["shares"][0]["share"] > 0.5
