"""Getting a model's files, and what can be told from its config without loading it."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest, file_digest, text_id

Config = dict[str, Any]
_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # in order of preference
_VOCABULARIES = ("tokenizer.json", "*vocab.txt", "*.model")
TOKENIZER_SETTINGS = "tokenizer_config.json"  # without it, BERT's tokenizer lower-cases any model
# Not a setting, so that a config from someone else cannot turn it on.
TRUST = "LEXLOOM_TRUST_MODEL_CODE"


def runs_code() -> bool:
    return os.environ.get(TRUST) == "1"


def pinned(name: str) -> str:
    """A model's folder by its whole path, which holds when the working folder changes."""
    return str(folder.absolute()) if (folder := Path(name).expanduser()).is_dir() else name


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
        file = try_to_load_from_cache(name, "config.json", revision=revision)
        if not isinstance(file, str):
            file = hf_hub_download(name, "config.json", revision=revision)
        return Path(file).parent
    except Exception as error:  # the hub's errors share no base class with its HTTP client's
        at = f" at revision '{revision}'" if revision else ""
        raise LexloomError(
            f"The model '{name}'{at} is not a folder, is not cached, and could not be fetched from "
            f"huggingface.co ({type(error).__name__}). Check its spelling and your connection, "
            "or give a folder."
        ) from error


def small_file(name: str, revision: str | None, file: str) -> Path | None:
    """One of a model's files, if it has it."""
    folder = locate(name, revision)
    if folder != Path(name).expanduser():
        _settle(name, folder, file)
    return folder / file if (folder / file).is_file() else None


def _settle(name: str, folder: Path, file: str) -> bool:
    """Fetches the file if the model has it. False if the hub could not be asked."""
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    try:
        # The cache also remembers that a model lacks a file.
        if try_to_load_from_cache(name, file, revision=folder.name) is None:
            hf_hub_download(name, file, revision=folder.name)
    except Exception as error:  # as in `locate`
        return isinstance(error, errors.HfHubHTTPError) and error.response.status_code == 404
    return True


def fetch(name: str, revision: str | None = None) -> Path:
    """The folder with all of a model's files."""
    folder = locate(name, revision)
    if folder == Path(name).expanduser():
        return folder
    if is_complete(folder) and _settle(name, folder, TOKENIZER_SETTINGS):
        return folder
    from huggingface_hub import snapshot_download

    small = [*_SMALL_FILES, *(["*.py"] if runs_code() else [])]
    try:
        # The weights come last, so that a download which has them has all the rest.
        for patterns in (small, *([*small, weights] for weights in _WEIGHTS)):
            snapshot_download(
                name, revision=folder.name, allow_patterns=patterns, ignore_patterns="*/*"
            )
            if _has_weights(folder):
                break
    except Exception as error:
        raise LexloomError(f"The download of '{name}' failed ({error}). Run again.") from error
    # Out of the hub's reach, `snapshot_download` returns whatever the cache holds.
    has_tokenizer = _has_vocabulary(folder) and _settle(name, folder, TOKENIZER_SETTINGS)
    if not (_has_weights(folder) and has_tokenizer):
        raise LexloomError(
            f"The model '{name}' is only partly cached, and huggingface.co did not give its "
            f"{'tokenizer' if _has_weights(folder) else 'weights'}. Run again with a connection "
            "and without HF_HUB_OFFLINE, or give a folder."
        )
    return folder


def is_complete(folder: Path) -> bool:
    """Planning a run fetches a config and a few small files, so a folder proves nothing."""
    if not ((folder / "config.json").is_file() and _has_weights(folder)):
        return False
    if runs_code() and "auto_map" in read_config(folder) and not any(folder.glob("*.py")):
        return False
    return _has_vocabulary(folder)


def _has_weights(folder: Path) -> bool:
    names = {file.name for file in _files(folder)}
    indexes = (json.loads(index.read_bytes()) for index in folder.glob("*.index.json"))
    has_shards = any(names >= set(index["weight_map"].values()) for index in indexes)
    return has_shards or not names.isdisjoint({"model.safetensors", "pytorch_model.bin"})


def _has_vocabulary(folder: Path) -> bool:
    config = read_config(folder)
    return (
        config.get("model_type") == "canine"
        or is_character_bert(config)
        or any(file.match(pattern) for file in _files(folder) for pattern in _VOCABULARIES)
        or all((folder / name).is_file() for name in ("vocab.json", "merges.txt"))
    )


def revision_of(name: str, folder: Path) -> str:
    """Its commit or, if it was given as a folder, a digest of the files."""
    if folder != Path(name).expanduser():
        return folder.name
    return digest([(x.name, file_digest(x)) for x in _files(folder) if x.name[0] != "."])


def is_at(name: str, folder: Path, revision: str) -> bool:
    """Older published results name a folder's revision by its files' sizes and times."""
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


def is_character_bert(config: Config) -> bool:
    return config.get("model_type") == "character_bert" or "character_embeddings_dim" in config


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


def may_fill_masks(folder: Path) -> bool:
    """As far as the config tells, which is all that need be downloaded to rule a model out."""
    config = read_config(folder)
    saved_as = " ".join(config.get("architectures") or ["MaskedLM"])
    is_discriminator = config.get("model_type") in ("electra", "funnel")  # if saved for pretraining
    return "MaskedLM" in saved_as or ("PreTraining" in saved_as and not is_discriminator)
