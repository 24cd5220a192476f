"""Faults give a clear message, and never leave an output that counts as finished."""

import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
from functools import partial

import pytest

from lexloom import Encoder, LexloomError
from lexloom.encoder import hub, record
from runs import BASE_CONFIG, REPO, SMALL_MODEL, Project, jobs
from tiny_models import shrink


def cached(project, stage, name="*"):
    return next(project.results.glob(f"cache/{stage}/{name}"))


def run_stage(script, *arguments, **options):
    command = [sys.executable, REPO / "scripts" / f"{script}.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.parametrize("stage", ["sentences", "encode"])  # Parquet and HDF5
def test_a_full_disk(finished, tmp_path, stage):
    inputs = ["--read", cached(finished, "read", "*/*")]
    if stage == "encode":
        inputs = ["--contexts", cached(finished, "isolate"), "--model", cached(finished, "model")]
        inputs += ["--settings", '{"layers": [0]}']
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (20_000, 20_000))
    done = run_stage(f"shared/{stage}", "--out", tmp_path / "out", *inputs, preexec_fn=limit)
    assert done.returncode == 1
    assert "no room on the disk" in done.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_job_that_the_system_kills_is_said_to_be_killed(tmp_path):
    kill_jobs = 'case "$*" in *--job*) kill -9 $$;; esac'  # not the run's own guard
    (python := tmp_path / "python").write_text(
        f'#!/bin/sh\n{kill_jobs}\nexec "{sys.executable}" "$@"\n'
    )
    python.chmod(0o755)
    Project(tmp_path).prepare(BASE_CONFIG)
    code = f"import sys, lexloom.cli.main as x; sys.executable = {str(python)!r}; x.main()"
    command = [sys.executable, "-c", code, "run", "--until=read"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "a job was killed" in done.stderr and "CalledProcessError" not in done.stderr


@pytest.mark.slow
def test_a_truncated_corpus_file_and_its_repair(tmp_path):
    project = Project(tmp_path).prepare({**BASE_CONFIG, "corpus": "news.gz"})
    whole = gzip.compress((tmp_path / "news.txt").read_bytes())
    (tmp_path / "news.gz").write_bytes(whole[:-500])
    assert "news.gz is truncated" in project.lexloom("run", "--until=read", ok=False).stderr
    assert not list(project.results.glob("cache/read/*/*"))
    (tmp_path / "news.gz").write_bytes(whole)
    assert "Files by format: 1 lines" in project.lexloom("run", "--until=read").stdout


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("sentences.parquet", lambda x: x[:-10], "sentences.parquet is missing or damaged. Delete"),
        ("sentences.parquet", lambda x: bytes(len(x)), "One of its inputs is damaged"),
        ("meta.json", lambda x: x[:20], "is not a finished Lexloom artifact"),
        (
            "meta.json",
            lambda x: x.replace(b'"version": 1', b'"version": 7'),
            "7 of the format 'read'",
        ),
    ],
)
def test_a_damaged_or_newer_artifact(finished, tmp_path, name, damage, message):
    folder = shutil.copytree(cached(finished, "read", "*/*"), tmp_path / "read")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    done = run_stage("shared/sentences", "--read", folder, "--out", tmp_path / "out")
    assert message in done.stdout
    assert not (tmp_path / "out").exists()


def test_editing_adding_and_removing_corpus_files(tmp_path, capsys):
    project = Project(tmp_path).prepare({**BASE_CONFIG, "corpus": "texts"})
    (texts := tmp_path / "texts").mkdir()
    (texts / "a.txt").write_text("One is here.")
    edits = [
        (lambda: None, 1),
        (lambda: (texts / "b.txt").write_text("Two are there."), 2),
        (lambda: (texts / "a.txt").write_text("One is here. So it is."), 3),
        ((texts / "b.txt").unlink, 2),
    ]
    for edit, sentences in edits:
        edit()
        project.build(until="read")
        assert f"Sentences read: {sentences}." in capsys.readouterr().out


def test_another_revision_is_never_mixed_into_old_vectors(project, tmp_path):
    revision = record.model_files(cached(project, "model"))[1]
    pending = project.pending(f"encoder.revision={revision}")  # named, so another key
    assert pending["encode"] == len(list(project.results.glob("cache/encode/*")))
    folder, meta = shrink(SMALL_MODEL, tmp_path / "model"), {"format": "model", "version": 1}
    meta |= {"folder": str(folder), "revision": "older", "settings": {"model": str(folder)}}
    (tmp_path / "meta.json").write_text(json.dumps(meta))
    with pytest.raises(LexloomError, match="has changed"):
        record.model_files(tmp_path)


def test_with_the_model_and_wordnet_cached_nothing_needs_the_network(project, tmp_path):
    (guard := tmp_path / "guard").mkdir()
    (guard / "sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event == 'socket.getaddrinfo' and os._exit(9))\n"
    )
    env = {"PYTHONPATH": f"{guard}{os.pathsep}{REPO / 'scripts'}"}
    assert not jobs(project.lexloom("run", env=env))
    settings = json.dumps({"model": SMALL_MODEL})
    contexts = ["--contexts", cached(project, "isolate"), "--settings", '{"layers": [0]}']
    for script, arguments in {
        "model": ["--settings", settings],
        "encode": ["--model", tmp_path / "model", *contexts],
    }.items():
        command = [
            "env",
            f"PYTHONPATH={env['PYTHONPATH']}",
            sys.executable,
            REPO / f"scripts/shared/{script}.py",
        ]
        assert not subprocess.run([*command, "--out", tmp_path / script, *arguments]).returncode


@pytest.mark.slow
def test_jobs_find_the_packages_on_the_users_path(tmp_path):
    project, seen = Project(tmp_path).prepare(BASE_CONFIG), tmp_path / "seen.txt"
    (modules := tmp_path / "modules").mkdir()
    note = f"import sys; print(*sys.orig_argv, file=open({str(seen)!r}, 'a'))"
    (modules / "sitecustomize.py").write_text(note)
    project.lexloom("run", "--until=read", env={"PYTHONPATH": str(modules)})
    assert "shared/read.py" in seen.read_text()


@pytest.mark.slow
def test_a_models_own_code_runs_only_if_allowed(tmp_path, monkeypatch):
    folder, sign = shrink(SMALL_MODEL, tmp_path / "model"), tmp_path / "ran"
    (folder / "own.py").write_text(
        "from transformers import BertConfig, BertModel\n"
        f"open({str(sign)!r}, 'w').close()\n"
        "class Config(BertConfig):\n    model_type = 'own'\n"
        "class Model(BertModel):\n    config_class = Config\n"
    )
    custom = {
        "model_type": "own",
        "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"},
    }
    (folder / "config.json").write_text(json.dumps(hub.read_config(folder) | custom))
    with pytest.raises(LexloomError, match=hub.TRUST):
        Encoder(folder)
    assert not sign.exists()
    monkeypatch.setenv(hub.TRUST, "1")
    monkeypatch.setattr(
        "transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "code")
    )
    assert Encoder(folder).embed([("a cat", 2, 5)], [1]).shape == (1, 1, 32)
    assert sign.exists()
