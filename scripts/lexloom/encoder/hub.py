"""Getting a model's files, and what can be told from its config without loading it."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest, file_digest, text_id

Config = dict[str, Any]
_SMALL_FILES = ["*.json", "*.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # in order of preference
# Not a setting, so that a config from someone else cannot turn it on.
TRUST = "LEXLOOM_TRUST_MODEL_CODE"


def runs_code() -> bool:
    return os.environ.get(TRUST) == "1"


def locate(name: str, revision: str | None = None) -> Path:
    """The folder with a model's config. Only that file is downloaded, and only if not cached."""
    folder = Path(name).expanduser()
    if (folder / "config.json").is_file():
        return folder
    if folder.is_dir() or name.startswith((".", "/", "~")):
        raise LexloomError(
            f"The model folder '{name}' has no config.json. Give a folder written by "
            "save_pretrained, or a model's name on huggingface.co."
        )
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, "config.json", revision=revision)
        if not isinstance(cached, str):
            cached = hf_hub_download(name, "config.json", revision=revision)
    except Exception as error:  # the hub's errors share no base class with its HTTP client's
        at = f" at revision '{revision}'" if revision else ""
        raise LexloomError(
            f"The model '{name}'{at} is not a folder, is not cached, and could not be fetched from "
            f"huggingface.co ({type(error).__name__}). Check its spelling and your connection, "
            "or give a folder."
        ) from error
    return Path(cached).parent


def small_file(name: str, revision: str | None, file: str) -> Path | None:
    """One of a model's files, if it has it. The hub's cache also remembers that it has not."""
    folder = locate(name, revision)
    if not (folder / file).is_file() and folder != Path(name).expanduser():
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if try_to_load_from_cache(name, file, revision=folder.name) is None:
            with suppress(Exception):  # as in `locate`
                hf_hub_download(name, file, revision=folder.name)
    return folder / file if (folder / file).is_file() else None


def fetch(name: str, revision: str | None = None) -> Path:
    """The folder with all of a model's files."""
    folder = locate(name, revision)
    if folder != Path(name).expanduser() and not _is_complete(folder):
        from huggingface_hub import snapshot_download

        try:
            for weights in _WEIGHTS:
                patterns = [*_SMALL_FILES, weights, *(["*.py"] if runs_code() else [])]
                snapshot_download(
                    name, revision=folder.name, allow_patterns=patterns, ignore_patterns="*/*"
                )
                if any(folder.glob(weights)):
                    break
        except Exception as error:
            raise LexloomError(f"The download of '{name}' failed ({error}). Run again.") from error
    return folder


def _is_complete(folder: Path) -> bool:
    names = {file.name for file in folder.iterdir()}
    has_tokeniser = any(name.startswith(("tokenizer", "vocab", "mlm_vocab")) for name in names)
    if runs_code() and "auto_map" in read_config(folder) and not any(folder.glob("*.py")):
        return False
    for index in folder.glob("*.index.json"):
        if names >= set(json.loads(index.read_bytes())["weight_map"].values()):
            return has_tokeniser
    return has_tokeniser and not names.isdisjoint({"model.safetensors", "pytorch_model.bin"})


def revision_of(name: str, folder: Path) -> str:
    """Its commit or, if it was given as a folder, a digest of the files."""
    if folder != Path(name).expanduser():
        return folder.name
    return digest([(x.name, file_digest(x)) for x in _files(folder) if x.name[0] != "."])


def is_at(name: str, folder: Path, revision: str) -> bool:
    """The first release knew a folder by its files' sizes and times."""
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in _files(folder)]
    return revision == f"{text_id(str(stamps)):x}" or revision == revision_of(name, folder)


def _files(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.iterdir()))


def read_config(folder: Path) -> Config:
    try:
        config: Config = json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise LexloomError(f"{folder / 'config.json'} is not valid JSON ({error}).") from error
    return config


def _first(config: Config, *names: str) -> int:
    for name in names:
        if isinstance(config.get(name), int):
            return int(config[name])
    raise LexloomError(f"The model's config.json has no '{names[0]}': it is not a text encoder.")


def width(config: Config) -> int:
    return _first(config, "hidden_size", "dim", "d_model", "n_embd", "emb_dim")


def depth(config: Config) -> int:
    return _first(
        config, "num_hidden_layers", "n_layers", "n_layer", "num_layers", "encoder_layers"
    )


def from_start(config: Config, layers: Iterable[int]) -> list[int]:
    return [layer + depth(config) + 1 if layer < 0 else layer for layer in layers]


def check_layers(name: str, config: Config, layers: Iterable[int]) -> None:
    blocks = depth(config)
    offered, described = list(range(blocks + 1)), f"0 to {blocks}"
    if config.get("model_type") == "canine":
        # The layers between have one vector for every four characters, whatever the words.
        offered = [0, 1, blocks + 3, blocks + 4]
        described = f"its character-level layers {', '.join(map(str, offered))}"
    for layer in layers:
        if layer not in offered:
            raise LexloomError(
                f"The model '{name}' has no layer {layer} to use. Choose layers from {described}."
            )


def fills_masks(folder: Path) -> bool:
    """Whether the weights have a masked language model's head, as far as the config tells."""
    saved_as = " ".join(read_config(folder).get("architectures") or ["MaskedLM"])
    return "MaskedLM" in saved_as or "PreTraining" in saved_as
