import numpy as np
import pytest
import torch

from lexloom import Encoder, LexloomError
from lexloom.encoder import packed
from lexloom.vectors.table import unit
from runs import SMALL_MODEL
from tiny_models import shrink

SPANS = [(f"The {'very ' * n}old harbour was closed.", 8 + 5 * n, 15 + 5 * n) for n in range(30)]
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available(), *["mps"] * torch.mps.is_available()]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(SMALL_MODEL, device="cpu")


@pytest.fixture(scope="module")
def exact(encoder):
    return encoder.embed(SPANS, [4])


@pytest.mark.slow  # most processors only emulate 16 bits
@pytest.mark.parametrize(
    ("device", "precision"),
    [("cpu", "int8"), *((device, kind) for device in DEVICES for kind in ("bfloat16", "float16"))],
)
def test_lower_precisions_stay_close(exact, device, precision):
    found = Encoder(SMALL_MODEL, device=device, precision=precision).embed(SPANS, [4])
    assert found.dtype == np.float32
    assert not np.array_equal(found, exact)
    assert (unit(found) * unit(exact)).sum(-1).min() > 0.995


@pytest.mark.parametrize(
    "error", [torch.OutOfMemoryError(), RuntimeError("MPS backend out of memory")]
)
def test_batches_shrink_after_running_out_of_memory(exact, monkeypatch, error):
    encoder = Encoder(SMALL_MODEL, device="cpu")
    states, limit = encoder._engine.network.states, 100

    def within_memory(batch, layers):
        if len(batch.ids) > limit:
            raise error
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


def test_a_span_that_the_tokenizer_drops_is_refused(encoder):
    with pytest.raises(LexloomError, match="has no pieces"):
        encoder.embed([("a \u200b b", 2, 3)], [1])


def test_relative_positions_keep_a_model_off_the_fast_path(tmp_path):
    model = shrink(SMALL_MODEL, tmp_path, position_embedding_type="relative_key")
    assert not isinstance(Encoder(model)._engine.network, packed.PackedNetwork)


def test_attention_is_never_planned_by_cudnn(encoder):
    seen, engine = [], encoder._engine
    note = lambda _: seen.append(torch.backends.cuda.cudnn_sdp_enabled())  # noqa: E731
    engine.run(engine.windows(SPANS[:1]), 1, [1], note)
    assert seen == [False] and torch.backends.cuda.cudnn_sdp_enabled()
