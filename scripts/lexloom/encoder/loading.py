"""Loading a model and its splitter from a folder. No code from the folder is run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from lexloom.encoder import character_bert, hub
from lexloom.encoder.pieces import CodePointSplitter, Splitter, SubwordSplitter
from lexloom.errors import LexloomError

# These number their positions from the padding id plus one.
OFFSET_POSITIONS = ("roberta", "xlm-roberta", "camembert", "mpnet", "longformer", "xlm-roberta-xl")
_USUAL_LENGTH = 512


def load_splitter(folder: Path) -> Splitter:
    config = hub.read_config(folder)
    length = config.get("max_position_embeddings") or config.get("n_positions") or _USUAL_LENGTH
    if config.get("model_type") in OFFSET_POSITIONS:
        length -= config.get("pad_token_id", 1) + 1
    if config.get("model_type") == "canine":
        return CodePointSplitter()
    if character_bert.is_character_bert(config):
        return character_bert.WordSplitter(length)
    with _quietly(folder):
        return SubwordSplitter(folder, length)


def load_model(folder: Path) -> Any:
    config = hub.read_config(folder)
    with _quietly(folder):
        if character_bert.is_character_bert(config):
            model: Any = character_bert.load(folder, config)
        else:
            model, report = transformers.AutoModel.from_pretrained(
                folder, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
            )
            # transformers would fill such weights with random numbers and go on.
            if missing := [key for key in report["missing_keys"] if "pooler" not in key]:
                raise LexloomError(f"The weights in {folder} are incomplete: no {min(missing)}.")
    if model.config.is_encoder_decoder:
        model = model.get_encoder()
    return model.eval().requires_grad_(False)


@contextmanager
def _quietly(folder: Path) -> Iterator[None]:
    """Silence the reports about unused heads, and explain failures."""
    logging: Any = transformers.logging
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise LexloomError(f"Cannot load the model in {folder}: {error}") from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
