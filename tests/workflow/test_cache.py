"""What re-runs, and why."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest

from lexloom import Thesaurus
from lexloom.cache import code_digest
from lexloom.files import hashes, memo
from pages import page_text
from runs import BASE_CONFIG, REPO, SMALL_MODEL, Project, copy_of_the_code, jobs, plan, stages
from tiny_models import shrink

LAST = {"score", "publish_thesaurus", "report_page"}


def test_a_second_run_starts_no_job(project):
    done = project.lexloom("run")
    assert done.stdout.startswith("Nothing to do")
    assert "R-prec" in done.stdout


def test_a_setting_reruns_its_stage_and_what_follows_and_a_dry_run_says_why(project):
    after_vectors = {"neighbours", "fuse", "word2vec", *LAST}
    pending = project.pending("thesaurus.selection.strategy=uniform")
    assert set(pending) == {"selection", "vectors", *after_vectors}
    assert pending["vectors"] == 5
    lines = project.lexloom("run", "-n", "--set=thesaurus.paragram.margin=0.5").stdout.splitlines()
    assert [line.split(maxsplit=3) for line in lines[:2]] == [
        ["vectors", "3", "jobs", "margin is 0.5 (was 0.8)"],
        ["neighbours", "3", "jobs", "it follows vectors"],
    ]
    assert len(lines) == 1 + len(after_vectors)
    assert not project.pending("compute.device=cpu", "thesaurus.paragram.pull=0.000000001")


def test_a_corpus_replaced_by_a_file_of_the_same_size_and_time_is_noticed(project):
    file = project.folder / "news.txt"
    assert not project.pending()
    before = file.stat()
    file.write_text(file.read_text().replace("fire", "hire"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    done = project.lexloom("run", "-n")
    assert "job   news.txt has changed" in done.stdout
    assert "encode" in jobs(done)


def test_touching_copying_moving_and_forgetting_cost_nothing(project, tmp_path):
    subprocess.run(["cp", "-r", project.folder, tmp_path / "copy"], check=True)
    copy = Project(tmp_path / "copy")
    for number, file in enumerate(sorted(copy.folder.rglob("*"))):
        os.utime(file, (0, 10**9 + number % 97))
    assert not jobs(copy.call("snakemake", "-n", "-s", REPO / "Snakefile"))
    shutil.rmtree(copy.folder / ".snakemake")
    copy.results.rename(copy.folder / "run1")
    assert not copy.pending("output=run1")
    done = copy.lexloom("run", "--set=output=run1", "--set=report.sentences=false")
    assert set(jobs(done)) == {"publish_thesaurus", "report_page"}
    assert "--results run1" in done.stdout
    example = Thesaurus(copy.folder / "run1").entry("fire").examples[0]
    around = max(example.text[: example.start], example.text[example.end :], key=len)
    quoted = json.dumps(around, ensure_ascii=False)
    assert quoted in page_text(project.results)
    assert quoted not in page_text(copy.folder / "run1")


def test_another_name_for_the_corpus_changes_only_the_names_shown(project):
    (texts := project.folder / "texts").mkdir()
    (project.folder / "news.txt").rename(texts / "lee.txt")
    done = project.lexloom("run", f"--corpus={texts}/")
    assert set(jobs(done)) == {"words", "publish_thesaurus", "report_page"}
    assert Thesaurus(project.results).entry("fire").examples[0].document == str(texts / "lee.txt")


@pytest.mark.parametrize("branch", ["thesaurus", "change", "substitution", "polar"])
def test_no_spelling_of_any_file_reaches_costly_work(tmp_path, monkeypatch, branch):
    project = Project(tmp_path / "a").prepare({})
    shrink(SMALL_MODEL, project.folder / "model")
    (project.folder / "list.txt").write_text("fire")
    monkeypatch.chdir(tmp_path)

    def costly(folder):
        named = {"vocabulary.words": "list.txt", "polar.poles": "list.txt", "corpus": "news.txt"}
        named |= {"encoder.model": "model", "substitution.levels": "list.txt"}
        planned, steps = plan(
            {x: f"{folder}/{y}" for x, y in named.items()}, "change.planted=2", branch=branch
        )
        return {planned.keys.of(step).key for step in steps if step.costly}

    before = costly("a")
    shutil.copytree("a", "b", copy_function=shutil.copy)
    assert costly("./a/") == costly(tmp_path / "b") == before != set()
    for name in ("news.txt", "model/config.json"):
        with open(f"b/{name}", "a") as file:
            file.write("\n")
    assert costly("b").isdisjoint(before)


def test_a_file_is_hashed_once_for_each_size_and_time(tmp_path, monkeypatch):
    Project(tmp_path).prepare({})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(memo, "_SETTLED_NS", 0)
    hashed = []
    monkeypatch.setattr(
        memo, "file_digest", lambda x: hashed.append(x.name) or hashes.file_digest(x)
    )
    for touch in (False, False, True):
        if touch:
            time.sleep(0.02)
            os.utime("news.txt")
        planned, steps = plan(BASE_CONFIG)
        planned.keys.of(steps[-1])
        planned.keys.memo.save()
    assert hashed.count("news.txt") == 2


def test_a_file_that_changes_during_a_run_is_not_cached_as_the_old_one(project):
    (project.folder / "own.py").write_text(
        "def word_vector(tokens):\n    open('own.py', 'a').write('#')\n    return tokens[0]\n"
    )
    project.configure({"thesaurus": {"methods": ["own"], "variants.own.method": "own.py"}})
    assert "own.py changed during the run" in project.lexloom("run", ok=False).stdout
    assert not list(project.results.glob("cache/vectors/own-*"))


def test_code_changes_rerun_only_what_uses_the_code(project, tmp_path):
    tree = copy_of_the_code(tmp_path / "another checkout")

    def after_editing(module, text, *options):
        with (tree / "scripts" / "lexloom" / module).open("a") as file:
            file.write(text)
        return project.lexloom("run", "-n", *options, env={"PYTHONPATH": str(tree / "scripts")})

    assert not jobs(after_editing("encoder/engine.py", '\n# a comment\n"""A docstring."""\n'))
    done = after_editing("thesaurus/methods/combsum.py", "x = 1\n")
    assert jobs(done) == dict.fromkeys({"fuse", *LAST}, 1)
    assert "its code has changed" in done.stdout
    assert jobs(after_editing("thesaurus/methods/pca.py", "x = 1\n"))["vectors"] == 1
    done = after_editing("corpus/reader.py", "x = 1\n")
    assert "encode" in jobs(done)
    assert "long work will be redone: encode" in done.stderr
    project.lexloom("run", "--until=sentences", env={"PYTHONPATH": str(tree / "scripts")})
    kept = jobs(after_editing("encoder/packed.py", "x = 1\n", "--keep-cached"))
    assert not kept.keys() & {"count", "encode", "train_fasttext"}
    assert "fuse" in kept
    forcing = ["run", "--keep-cached", "--forcerun=count"]
    done = project.lexloom(*forcing, ok=False, env={"PYTHONPATH": str(tree / "scripts")})
    assert "count (news.txt) cannot be forced while compute.keep_cached" in done.stderr


@pytest.mark.slow
def test_an_edit_to_the_workflows_own_code_reruns_what_it_shapes(tmp_path):
    scripts, (_, steps) = copy_of_the_code(tmp_path) / "scripts", plan()

    def digests():
        code = code_digest.CodeDigests(scripts, memo.FileMemo(tmp_path))
        return {x.stage: code.of(scripts / f"{x.script}.py") for x in steps}

    def touched(module):
        before, file = digests(), scripts / "lexloom" / module
        file.write_text(file.read_text() + "x = 1\n")
        return {stage for stage, code in digests().items() if code != before[stage]}

    assert touched("settings/methods.py") == {"vectors"}
    assert touched("cache/publishing.py") == {"publish"}
    assert touched("steps/step.py") == set()


def test_no_script_takes_code_from_the_planners_whose_edits_rerun_nothing():
    for script in REPO.glob("scripts/[!l]*/*.py"):
        names = [name for _, found in code_digest.bare_code(script)[1] for name in found]
        assert not [x for x in names if re.fullmatch(code_digest.PLANNING, x)], script


def test_code_counts_by_its_content_and_not_by_its_place(tmp_path):
    def digest(**modules):
        for name, text in modules.items():
            (file := tmp_path / f"{name.replace('_', '/')}.py").parent.mkdir(exist_ok=True)
            file.write_text(text)
        return code_digest.CodeDigests(tmp_path, memo.FileMemo(tmp_path)).of(tmp_path / "stage.py")

    one, two = "X = 1\nY = 1\n", "X = 2\nY = 2\n"
    first = digest(
        stage="from lexloom.a import X\nfrom lexloom.b import Y", lexloom_a=one, lexloom_b=two
    )
    assert digest(stage="from lexloom.b import Y\nfrom lexloom.c import X", lexloom_c=one) == first
    assert digest(stage="from lexloom.a import Y\nfrom lexloom.b import X") != first


def test_layout_is_no_part_of_code_and_every_value_is(tmp_path):
    def digest(text):
        (file := tmp_path / "stage.py").write_text(text)
        return code_digest.bare_code(file)[0]

    assert digest("x = f(\n    'a',\n)\n") == digest('x = f("a")')
    values = ("0", "0.0", "False", "None", "''", "b''", "'0'", "[]", "()", "...")
    assert len({digest(f"x = {value}") for value in values}) == len(values)


def test_the_number_of_shards_is_part_of_the_key_and_the_place_of_wordnet_is_not():
    assert stages("wordnet=elsewhere")["encode"] == stages()["encode"]
    assert stages("compute.shards=2")["encode"].isdisjoint(stages()["encode"])


def test_forcing_a_stage_reruns_what_follows_it(project):
    done = project.lexloom("run", "-n", "--forcerun", "fuse")
    assert set(jobs(done)) == {"fuse", *LAST}
    assert "it is forced" in done.stdout


@pytest.mark.parametrize("name", ["*", "тексты"])
def test_a_folder_has_a_label_whatever_the_corpus_is_called(tmp_path, name):
    (tmp_path / "тексты").write_text("Some text.")
    planned, steps = plan({"corpus": str(tmp_path / name), "output": str(tmp_path.parent / "out")})
    assert planned.names(next(x for x in steps if x.stage == "read"))[0].startswith("read-")


def test_all_that_follows_a_forced_stage_is_redone_though_the_run_ends_early(project):
    done = project.lexloom("run", "--forcerun=contexts", "--until=contexts", "--keep-cached")
    assert set(jobs(done)) == {"contexts"}
    assert {"encode", "vectors", *LAST} <= project.pending().keys()


def test_a_forced_run_that_snakemake_refuses_deletes_nothing(project):
    project.lexloom("run", "thesaurus", "typo", "--forcerun=count", ok=False)
    assert not project.pending()


def test_a_users_default_profile_brings_back_no_stale_lock(project):
    (profile := project.folder / "profiles" / "default").mkdir(parents=True)
    (profile / "config.yaml").write_text("keep-going: true")
    (locks := project.folder / ".snakemake" / "locks").mkdir(exist_ok=True)
    (locks / "0.output.lock").write_text("results/report.html\n")
    (project.results / "report.html").unlink()
    assert set(jobs(project.lexloom("run"))) == {"report_page"}


def test_a_deleted_folder_is_made_again_without_the_finished_work_that_read_it(project):
    shutil.rmtree(project.results / "cache" / "gold")
    shutil.rmtree(project.results / "cache" / "words")
    (project.results / "thesaurus" / "words.parquet").unlink()
    expected = {"gold", "words", "publish_thesaurus", "report_page"}
    assert set(project.pending()) == expected
    without_profile = ["-n", "-s", REPO / "Snakefile", "--workflow-profile", "none"]
    assert set(jobs(project.call("snakemake", *without_profile))) == {*expected, "thesaurus"}
