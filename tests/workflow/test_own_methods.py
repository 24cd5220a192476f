"""Methods in users' own files, and the token vectors that they are made from."""

import re

import numpy as np
import pyarrow.parquet as pq
import pytest

from lexloom import Encoder, LexloomError, PolarSpace, TokenVectors
from lexloom.change.evaluation.word_values import read_values
from lexloom.contexts.marking import Marked
from lexloom.settings import methods
from lexloom.vectors.files import load_vectors
from runs import REPO, SMALL_MODEL, jobs, plan, stages

EXAMPLES = re.findall(r"```(\w+)\n(.*?)```", (REPO / "docs" / "own-methods.md").read_text(), re.S)


def vector(project, method, word):
    file = project.results / "thesaurus" / method / "vectors.txt"
    words, matrix = load_vectors(file, [word, "people"])
    return matrix[words.index(word)]


def test_the_worked_example(project, monkeypatch, capsys):
    (_, method), (_, config), (_, research) = EXAMPLES[:3]
    (project.folder / "my").mkdir()
    (file := project.folder / "my" / "median.py").write_text(method)
    (project.folder / "more.yaml").write_text(config)
    assert "encode" not in project.build("--configfile=more.yaml")
    tokens = TokenVectors(project.results, "median")["fire"].vectors
    for name, share in (("median", 0.5), ("upper", 0.75)):
        np.testing.assert_allclose(
            vector(project, name, "fire"), np.quantile(tokens, share, 0), atol=1e-5
        )
    file.write_text("from beside import word_vector\n")
    options = [
        "--set=thesaurus={methods: [avg, median], variants: {median: {method: my/median.py}}}"
    ]
    for edit, expected in (("max", tokens.max(0)), ("min", tokens.min(0))):
        file.with_name("beside.py").write_text(f"def word_vector(x):\n    return x.{edit}(0)\n")
        ran = jobs(project.lexloom("run", *options))
        assert (ran["vectors"], ran["encode"]) == (1, 0)
        np.testing.assert_allclose(vector(project, "median", "fire"), expected, atol=1e-5)
    monkeypatch.chdir(project.folder)
    exec(research, {})
    assert "fire" in capsys.readouterr().out.lower()


def test_token_vectors_are_those_of_their_windows(finished):
    tokens = TokenVectors(finished.results)
    fire = tokens["Fires"]
    assert (fire.vectors.shape, fire.vectors.dtype) == ((4, 384), np.float32)
    assert {use.document for use in fire.uses} == {"news.txt"}
    spans = [Marked(use.text, use.start, use.end).near(3) for use in fire.uses]
    np.testing.assert_allclose(fire.vectors, Encoder(SMALL_MODEL).embed(spans, [2])[0], atol=1e-4)
    np.testing.assert_allclose(fire.vectors.mean(0), vector(finished, "avg", "fire"), atol=1e-5)
    assert "fire" in tokens
    assert len(TokenVectors(finished.results, "best")["fire"].uses) == 6
    with pytest.raises(LexloomError, match="Close spellings: fire"):
        tokens["fyre"]
    with pytest.raises(LexloomError, match="not made from token vectors"):
        TokenVectors(finished.results, "fasttext")


def test_the_other_branches_take_files_too(project):
    (project.folder / "own.py").write_text(
        "def distance(first, second, scale=1):\n    return scale * len(first) + len(second)\n"
        "def scores(text, start, end, candidates):\n    return [-len(x) for x in candidates]\n"
        "def weights(directions, covariance):\n    return directions * 0\n"
    )
    (project.folder / "poles.csv").write_text("heat,cold,a cold day\nheat,hot,a hot day\n")
    branches = ["change", "substitution", "polar"]
    project.configure({x: {"methods": ["own"], "variants.own.method": "own.py"} for x in branches})
    project.configure({"polar.poles": "poles.csv", "change": {"planted": 2, "uses.max": 3}})
    project.build(*branches, "--set=change.variants.own.options.scale=10")
    assert set(read_values(project.results / "change/own/ranking.tsv").values()) == {33}
    first = pq.read_table(project.results / "substitution/own/ranking.parquet").to_pylist()[0]
    assert first["score"] == -len(first["candidate"])
    assert PolarSpace(project.results).profile("a [warm] day")[0].value == 0


@pytest.mark.parametrize(
    ("text", "variant", "message"),
    [
        ("", "{method: absent.py}", "'absent.py' does not exist"),
        ("def word_vector(:\n", "{method: own.py}", r"own\.py, line 1"),
        ("def vector(x): pass", "{method: own.py}", "has no function 'word_vector'"),
        ("def word_vector(x): pass", "{method: own.py, options: {a: 1}}", "no parameter 'a'"),
        ("", "{method: avg, options: {a: 1}}", "only your own files take"),
    ],
)
def test_faults_in_a_file_stop_the_run_first(tmp_path, monkeypatch, text, variant, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(text)
    with pytest.raises(LexloomError, match=message):
        plan(f"thesaurus.variants.own={variant}", "thesaurus.methods=own")


@pytest.mark.parametrize("answer", ["None", "x", "x[0, :1]", "x[0] / 0", "'ab'"])
@pytest.mark.filterwarnings("ignore:.*divide")
def test_a_wrong_answer_is_refused(tmp_path, monkeypatch, answer):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    (file := tmp_path / "own.py").write_text(f"def word_vector(x):\n    return {answer}\n")
    with pytest.raises(LexloomError, match="should return 2 numbers"):
        methods.function("thesaurus", str(file), "word_vector")(np.ones((3, 2)), shape=[2])


def test_forcing_takes_in_a_data_file_even_if_the_first_try_fails(project):
    (project.folder / "own.py").write_text(
        "def word_vector(x):\n    return x[0] * 0 + int(open('value.txt').read())\n"
    )
    project.configure({"thesaurus": {"methods": ["own"], "variants.own.method": "own.py"}})
    for value, options in (("1", []), ("typo", ["--forcerun", "vectors"]), ("2", [])):
        (project.folder / "value.txt").write_text(value)
        done = project.lexloom("run", *options, ok=value != "typo")
        assert ('own.py", line 2' in done.stderr) == (value == "typo")
    assert set(vector(project, "own", "fire")) == {2}
    (project.folder / "own.py").write_text("def word_vector(:")
    assert "own.py, line 1" in project.lexloom("clean", "--keep-cached", ok=False).stderr


@pytest.mark.parametrize("edited", ["kit/__init__.py", "kit/core.py", "kit/deep.py"])
def test_all_that_a_linked_file_imports_is_watched(tmp_path, monkeypatch, edited):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my" / "kit").mkdir(parents=True)
    files = {"own.py": "from kit.core import word_vector", "kit/core.py": "from .deep import *"}
    for name, text in (files | {"kit/__init__.py": "", "kit/deep.py": ""}).items():
        (tmp_path / "my" / name).write_text(text)
    (tmp_path / "link.py").symlink_to("my/own.py")
    settings = "thesaurus={methods: [own], variants: {own: {method: link.py}}}"
    before = stages(settings)["vectors"]
    with (tmp_path / "my" / edited).open("a") as file:
        file.write("\nx = 1")
    assert stages(settings)["vectors"] != before


def test_options_arrive_as_the_values_that_they_spell():
    typed = {"a": "False", "b": [".75", "true"], "c": {"d": "null", "e": "1e-9"}, "f": "no word"}
    expected = {"a": False, "b": [0.75, True], "c": {"d": None, "e": 1e-9}, "f": "no word"}
    assert methods._typed(typed) == expected
