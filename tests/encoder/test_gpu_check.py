"""The check for a GPU, tried on the CPU with small models."""

import runpy

import pytest
import torch

from lexloom.encoder.engine import Engine
from runs import REPO


@pytest.mark.slow
def test_it_names_a_path_that_computes_otherwise_and_passes_the_rest(monkeypatch, tmp_path, capsys):
    monkeypatch.syspath_prepend(REPO / "benchmarks")
    script, run = runpy.run_path(REPO / "benchmarks" / "gpu_check.py"), Engine.run

    def faulty(engine, *arguments):
        is_faulty = engine.precision == "bfloat16" and engine.config["model_type"] == "mpnet"
        return run(engine, *arguments).roll(int(is_faulty), 1)

    monkeypatch.setattr(Engine, "run", faulty)
    script["make_models"](tmp_path, 64, 5)
    sides = (script["Paths"](tmp_path, torch.device("cpu"), x) for x in ("float32", "bfloat16"))
    assert not script["check"](*sides)
    lines = capsys.readouterr().out.splitlines()
    assert [x.partition("  ")[0] for x in lines if not x.endswith("ok")] == ["encoder, mpnet"]
