"""What a release stored must open in every later one. Never rewrite these folders: add new ones."""

import shutil

import pytest

from lexloom import LexloomError, PolarSpace, Thesaurus, TokenVectors
from lexloom.branches import BRANCHES
from lexloom.change.published import PublishedChange
from lexloom.cli.main import main
from lexloom.files.hashes import file_digest
from lexloom.report.page import render
from lexloom.substitution.benchmarks.instances import read_ranking
from runs import REPO, Project, published_files

STORED = REPO / "tests" / "formats" / "1"  # by acd3f04
TARGETS = [branch for branch in BRANCHES if (STORED / branch).exists()]
# The first digits of the SHA-256 of 64ac465's weights. Users' own have the same formats.
RELEASED_WEIGHTS = {
    "tests/formats/1-relations": "41ca2f8872337528",
    "resources/senses/english": "85032335d3a683ac",
}


@pytest.mark.slow
def test_version_1_opens():
    thesaurus = Thesaurus(STORED)
    assert thesaurus.entry("kaufte").frequency == 6
    assert {other.word for other in thesaurus.neighbours("kaufen")} == {"erwerben", "malen"}
    assert PublishedChange(STORED).entry("bank", "best")["rank"] == 1
    assert next(iter(read_ranking(STORED / "substitution" / "c2v-both")["1"])) == "solid"
    assert len(read_ranking(STORED / "substitution" / "slot")["1"]) == 5
    (scale,) = PolarSpace(STORED).profile("a [wonderful] gift", axes=["bad:good"])
    assert scale.value > 0
    page = render(STORED, sentences=True)
    assert all(f'<section id="{branch}">' in page for branch in TARGETS)


@pytest.mark.parametrize("branch", TARGETS)
def test_a_newer_version_is_refused_by_name(tmp_path, branch):
    meta = shutil.copytree(STORED / branch, tmp_path / branch) / "meta.json"
    meta.write_text(meta.read_text().replace('"version": 1', '"version": 2', 1))
    message = f"version 2 of the format &#39;{branch}&#39;"
    assert message in render(tmp_path, sentences=True)
    if opener := {"thesaurus": Thesaurus, "polar": PolarSpace}.get(branch):
        with pytest.raises(LexloomError, match="Upgrade Lexloom"):
            opener(tmp_path)


@pytest.fixture
def released(tmp_path):
    """A project that release 1 ran on all four branches, with its cache."""
    shutil.unpack_archive(STORED.with_name("1-with-cache.tar.gz"), tmp_path)
    return Project(tmp_path)


@pytest.mark.slow
def test_a_run_over_version_1s_results_keeps_what_users_put_there(released):
    mine = ["mine.txt", "tables/mine.tsv", "figures/mine.svg", "avg-backup/vectors.txt"]
    for file in (released.results / "thesaurus" / name for name in mine):
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    before = published_files(released.results)
    assert "Freed 0.0 MB" in released.lexloom("clean").stdout
    released.lexloom("run", "--set=thesaurus.methods=avg")
    assert published_files(released.results).keys() ^ before.keys() == {
        *(f"thesaurus/{x}" for x in ("fasttext/neighbours.parquet", "fasttext/vectors.txt")),
        "thesaurus/corpus-files.json",
    }
    assert TokenVectors(released.results)["bak"].uses[0].document == "text.txt"


@pytest.fixture
def numbered(tmp_path, monkeypatch, capsys):
    """Gives what a command prints in a project of 64ac465, whose methods are gone."""
    shutil.unpack_archive(STORED.with_name("1-numbered-recipes.tar.gz"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return lambda *command: main(command) or capsys.readouterr().out


def test_a_thesaurus_by_numbered_recipes_opens_with_its_decisions(numbered):
    assert "river" in numbered("neighbours", "bank", "--method=best-1")
    assert "bank => bank, lender" in numbered("export", "solr", "--method=best-2").splitlines()
    assert "nothing moved" in numbered("diff", "results", "results")


@pytest.mark.slow
def test_so_do_the_other_branches_and_the_edits(numbered, tmp_path):
    assert "1. finance  62%" in numbered("senses", "bank")
    assert "moved_nn" in numbered("change", "--top=2", "--method=static-2")
    assert "large  +0.33  size" in numbered("polar", "a [warm] day")
    page = render(tmp_path / "results", sentences=True)
    assert all(f'<section id="{branch}">' in page for branch in set(BRANCHES) - {"search"})
    assert "leaves out" not in page


def test_the_released_weights_are_among_those_that_the_tests_open():
    """Before you train one anew, move the released file here and open it in a test."""
    for name, digest in RELEASED_WEIGHTS.items():
        assert file_digest(REPO / f"{name}.safetensors").startswith(digest)


def test_a_users_own_report_is_not_written_over(project):
    (page := project.results / "report.html").write_text("<title>Sales</title>")
    done = project.lexloom("run", "--set=report.sentences=false", ok=False)
    assert "is not Lexloom's report" in done.stdout
    assert page.read_text() == "<title>Sales</title>"
    page.write_text("<title>Lexloom report</title> of last month")
    project.lexloom("run", "--set=report.sentences=false")
    assert '<section id="thesaurus">' in page.read_text()
