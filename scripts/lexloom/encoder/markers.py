"""Models that were trained with the target between markers, as XL-LEXEME (Cassotti et al. 2023).

They are laid out as sentence-transformers saves them, with the markers among the added tokens.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.encoder import hub
from lexloom.files.errors import LexloomError

MARKERS = ("<t>", "</t>")
_LISTS_OF_TOKENS = ("added_tokens.json", "special_tokens_map.json", "tokenizer_config.json")
_POOLINGS = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}


class Marking(NamedTuple):
    pooling: str  # mean or cls
    length: int  # the most pieces, markers and special tokens included


def marking_of(name: str, revision: str | None) -> Marking | None:
    """None for an ordinary model. Only a few small files are fetched."""

    def read(file: str) -> Any:
        path = hub.small_file(name, revision, file)
        return json.loads(path.read_bytes()) if path else {}

    try:
        is_folder = Path(name).expanduser().is_dir()
        added = [read(x) for x in _LISTS_OF_TOKENS]
        if is_folder and not any(added[:2]):
            added.append(read("tokenizer.json").get("added_tokens"))
        if not all(json.dumps(marker) in json.dumps(added) for marker in MARKERS):
            return None
        pooling, length = read("1_Pooling/config.json"), read("sentence_bert_config.json")
    except ValueError as error:
        raise LexloomError(f"The model '{name}' has a damaged JSON file ({error}).") from error
    modes = [_POOLINGS.get(x, x) for x in pooling if x.startswith("pooling_mode_") and pooling[x]]
    modes = modes or [pooling.get("pooling_mode", "mean")]
    if len(modes) > 1 or modes[0] not in _POOLINGS.values():
        raise LexloomError(f"The model '{name}' pools by {', '.join(modes)}, not by mean or cls.")
    return Marking(modes[0], length.get("max_seq_length") or 128)
