import subprocess
import sys

import numpy as np
import pytest
import torch

from lexloom import Encoder, LexloomError
from lexloom.encoder.devices import claim_one
from lexloom.encoder.store import TokenReader, TokenWriter
from lexloom.vectors.table import unit
from runs import SMALL_MODEL
from tiny_models import shrink

SPANS = [(f"The {'very ' * n}old harbour was closed.", 8 + 5 * n, 15 + 5 * n) for n in range(30)]
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available(), *["mps"] * torch.mps.is_available()]


@pytest.fixture(scope="module")
def exact():
    return Encoder(SMALL_MODEL, device="cpu").embed(SPANS, [4])


@pytest.mark.parametrize(
    ("device", "precision"),
    [("cpu", "int8"), *((device, kind) for device in DEVICES for kind in ("bfloat16", "float16"))],
)
def test_lower_precisions_stay_close(exact, device, precision):
    found = Encoder(SMALL_MODEL, device=device, precision=precision).embed(SPANS, [4])
    assert found.dtype == np.float32
    assert not np.array_equal(found, exact)
    assert (unit(found) * unit(exact)).sum(-1).min() > 0.995


def test_batches_shrink_after_running_out_of_memory(exact, monkeypatch):
    encoder = Encoder(SMALL_MODEL, device="cpu")
    states, limit = encoder._engine.network.states, 100

    def within_memory(batch, layers):
        if len(batch.ids) > limit:
            raise torch.OutOfMemoryError
        return states(batch, layers)

    monkeypatch.setattr(encoder._engine.network, "states", within_memory)
    np.testing.assert_allclose(encoder.embed(SPANS, [4]), exact, atol=1e-4)
    assert encoder._engine.batch_tokens <= limit
    limit = 5
    with pytest.raises(LexloomError, match="does not fit in the memory"):
        encoder.embed(SPANS, [4])


def test_the_plain_path_stops_at_the_deepest_layer(tmp_path):
    encoder = Encoder(shrink("gpt2", tmp_path))
    ran = set()
    for number, block in enumerate(encoder._engine.network._model.h):
        block.register_forward_hook(lambda *_, number=number: ran.add(number))
    encoder.embed(SPANS[:2], [1, 0])
    assert ran == {0}


@pytest.mark.parametrize(
    ("name", "is_cased"), [("bert-base-cased", True), ("bert-base-uncased", False)]
)
def test_a_folder_without_its_tokenizers_settings_keeps_its_case(tmp_path, name, is_cased):
    (shrink(name, tmp_path) / "tokenizer_config.json").unlink()
    name, noun = Encoder(tmp_path).embed([("Bush", 0, 4), ("bush", 0, 4)], [0])[0]
    assert np.array_equal(name, noun) != is_cased


def test_a_span_that_the_tokenizer_drops_is_refused():
    with pytest.raises(LexloomError, match="has no pieces"):
        Encoder(SMALL_MODEL).embed([("a \u200b b", 2, 3)], [1])


def test_concurrent_jobs_get_different_devices(tmp_path):
    assert claim_one(["a", "b"], tmp_path) == 0
    code = "import pathlib, lexloom.encoder.devices as d; print(d.claim_one('ab', pathlib.Path()))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "1\n"


def test_token_vectors_come_back_by_id_across_runs_and_shards(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(2, 9, 4)).astype(np.float32)
    shards = {
        tmp_path / "a": [[1, 4, 8], [0, 5]],
        tmp_path / "b": [[2, 3, 6, 7]],
        tmp_path / "c": [],
    }
    for folder, runs in shards.items():
        folder.mkdir()
        with TokenWriter(folder, sum(map(len, runs)), [3, 5], 4, "float16") as writer:
            for ids in runs:
                writer.add_run(np.array(ids), vectors[:, ids])
    with TokenReader(list(shards), [3, 5]) as reader:
        np.testing.assert_allclose(reader.read(2, 8), vectors[:, 2:8].mean(0), atol=2e-3)


def test_vectors_too_large_for_float16_are_refused(tmp_path):
    with TokenWriter(tmp_path, 1, [0], 2, "float16") as writer, pytest.raises(LexloomError):
        writer.add_run(np.array([0]), np.full((1, 1, 2), 1e6, np.float32))
