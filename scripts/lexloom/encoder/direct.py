"""Loading BERT and MPNet without transformers, whose import takes longer than a small job's work.

Each function returns None for a folder that is in any way unusual.
"""

import json
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from lexloom.encoder import hub, packed
from lexloom.encoder.character_bert import is_character_bert

_TOKENIZERS = {"bert": "BertTokenizer", "mpnet": "MPNetTokenizer"}
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}
_MPNET_PADDING = 1


def _is_usual(config: hub.Config) -> bool:
    kind = config.get("model_type")
    return kind in _TOKENIZERS and "auto_map" not in config and not is_character_bert(config)


def load_word_pieces(folder: Path) -> tuple[Tokenizer, int | None] | None:
    """The tokenizer and its longest input, unless its settings say otherwise than its file."""
    config = hub.read_config(folder)
    if not _is_usual(config) or (folder / "added_tokens.json").exists():
        return None
    try:
        settings = json.loads((folder / "tokenizer_config.json").read_bytes())
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        normaliser, usual = tokenizer.normalizer, _TOKENIZERS[config["model_type"]]
        agrees = (
            settings.get("tokenizer_class", usual).removesuffix("Fast") == usual
            and normaliser.lowercase == settings.get("do_lower_case", True)
            and normaliser.strip_accents == settings.get("strip_accents")
            and normaliser.handle_chinese_chars == settings.get("tokenize_chinese_chars", True)
            and type(tokenizer.model).__name__ == "WordPiece"
            and tokenizer.num_special_tokens_to_add(False) == 2
        )
    except Exception:  # tokenizers raises no narrower one, and transformers will name the fault
        return None
    return (tokenizer, settings.get("model_max_length")) if agrees else None


def load_weights(folder: Path) -> nn.Module | None:
    """Modules under the names that transformers gives them. Only `PackedNetwork` can run them."""
    given = hub.read_config(folder)
    config = SimpleNamespace(**given)
    if not (_is_usual(given) and packed.supports(config)):
        return None
    with suppress(OSError, SafetensorError, KeyError, AttributeError):
        tensors = {}
        for key, tensor in load_file(folder / "model.safetensors").items():
            owner, _, name = key.removeprefix(f"{config.model_type}.").rpartition(".")
            tensors[f"{owner}.{_OLD_NAMES.get(name, name)}"] = tensor
        return _assemble(tensors, config)
    return None


def _assemble(tensors: dict[str, Tensor], config: Any) -> nn.Module:
    model: Any = nn.Module()
    model.config, model.encoder = config, nn.Module()
    model.encoder.layer = nn.ModuleList()
    is_mpnet = config.model_type == "mpnet"
    tables = ["embeddings.word_embeddings", "embeddings.position_embeddings"]
    tables += [
        "encoder.relative_attention_bias" if is_mpnet else "embeddings.token_type_embeddings"
    ]
    for name in tables:
        _attach(model, name, nn.Embedding.from_pretrained(tensors[f"{name}.weight"].float()))  # type: ignore[no-untyped-call]
    blocks, parts = range(config.num_hidden_layers), packed.PARTS[config.model_type].split()
    for name in [
        "embeddings.LayerNorm",
        *(f"encoder.layer.{n}.{x}" for n in blocks for x in parts),
    ]:
        weight, bias = (tensors[f"{name}.{x}"].float() for x in ("weight", "bias"))
        with torch.device("meta"):
            is_norm = weight.ndim == 1
            part = nn.LayerNorm(len(bias), config.layer_norm_eps) if is_norm else nn.Module()
        part.weight, part.bias = (nn.Parameter(x, requires_grad=False) for x in (weight, bias))
        _attach(model, name, part)
    model.embeddings.padding_idx = _MPNET_PADDING
    assembled: nn.Module = model
    return assembled


def _attach(model: nn.Module, path: str, part: nn.Module) -> None:
    first, _, rest = path.partition(".")
    if not hasattr(model, first):
        model.add_module(first, nn.Module() if rest else part)
    if rest:
        _attach(model.get_submodule(first), rest, part)
