"""Choosing a precision, and sharing cards between jobs."""

import subprocess
import sys
import threading

import numpy as np
import pytest
import torch
from filelock import FileLock

from lexloom.branches import BRANCHES
from lexloom.encoder import devices, hub, precision
from lexloom.files.errors import LexloomError
from lexloom.steps.host import Hardware, Host
from runs import SMALL_MODEL, plan

MPNET = "sentence-transformers/all-mpnet-base-v2"


@pytest.mark.parametrize(
    ("model", "extensions", "device", "expected"),
    [
        ("bert-base-uncased", {"baseline": ["SSE2"], "found": ["AVX2"]}, "cpu", "int8"),
        (MPNET, {"baseline": ["X86_V2"], "found": ["X86_V3"]}, "cpu", "int8"),
        (MPNET, {"baseline": ["X86_V2", "X86_V3"]}, "cpu", "int8"),
        (MPNET, {"baseline": ["X86_V2"], "not found": ["X86_V3"]}, "cpu", "float32"),
        (MPNET, {"found": ["AVX2"]}, "mps", "float32"),
        (SMALL_MODEL, {"found": ["AVX2"]}, "cpu", "float32"),
    ],
)
def test_auto_takes_int8_only_where_its_cost_is_known(
    monkeypatch, model, extensions, device, expected
):
    monkeypatch.setattr(np, "show_config", lambda mode: {"SIMD Extensions": extensions})
    assert precision.resolve_precision("auto", device, hub.locate(model)) == expected
    assert precision.resolve_precision("auto", device) == "float32"
    assert precision.resolve_precision("float32", device, hub.locate(model)) == "float32"


def test_numpy_and_torch_agree_on_this_processor():
    has_avx2 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    assert precision.is_int8_fast("cpu") == has_avx2


def test_concurrent_jobs_get_different_devices(tmp_path):
    assert devices.claim_one(["a", "b"], tmp_path) == 0
    code = "import pathlib, lexloom.encoder.devices as d; print(d.claim_one('ab', pathlib.Path()))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "1\n"


@pytest.mark.slow
def test_a_job_says_that_it_waits_for_a_card(tmp_path, capfd):
    devices.claim_one(["a"], tmp_path)
    devices._held.pop().release()
    lock = FileLock(tmp_path / f"lexloom-{devices.os.getuid()}-a.lock", thread_local=False)
    lock.acquire()
    assert not capfd.readouterr().out
    threading.Timer(1.2, lock.release).start()
    assert devices.claim_one(["a"], tmp_path) == 0
    assert capfd.readouterr().out.count("Waiting for a GPU") == 1


@pytest.mark.parametrize(
    ("capability", "built_for", "expected"),
    [
        ((7, 0), ["sm_75", "sm_90", "sm_100", "compute_120"], "cpu"),
        ((7, 5), ["sm_75", "sm_90", "sm_100", "compute_120"], "cuda"),
        ((7, 0), ["sm_50", "sm_70", "sm_90a"], "cuda"),
        ((9, 0), ["gfx90a"], "cuda"),
    ],
)
def test_a_card_that_torch_has_no_code_for_is_passed_over(
    monkeypatch, capsys, capability, built_for, expected
):
    card = {"is_available": True, "device_count": 1, "get_arch_list": built_for}
    card |= {"get_device_capability": capability, "get_device_name": "Tesla V100"}
    for name, answer in card.items():
        monkeypatch.setattr(torch.cuda, name, lambda *_, answer=answer: answer)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(devices, "_usable_cards", devices._usable_cards.__wrapped__)
    assert devices.resolve_device().type == expected
    assert ("too new for the Tesla V100" in capsys.readouterr().err) == (expected == "cpu")
    if expected == "cpu":
        with pytest.raises(LexloomError, match="'cuda' is not available"):
            devices.resolve_device("cuda")


def test_a_job_with_a_cards_limits_may_not_fall_back_on_the_cpu(monkeypatch):
    monkeypatch.setattr(Host, "hardware", Hardware(True, "bfloat16", False))
    steps = [x for branch in BRANCHES for x in plan(branch=branch)[1] if x.needs.gpu]
    assert len(steps) > 10 and {step.tuning["device"] for step in steps} == {"cuda"}
