"""A file of weights has a classifier for each stock of evidence that a run may have."""

import json
from pathlib import Path

from safetensors import SafetensorError, safe_open

from lexloom.files.errors import LexloomError

FORMAT = "lexloom-relations-1"
# With a second opinion; with a trained encoder, in English or in another language; with neither.
FULL_STOCK, ENGLISH_STOCK, FOREIGN_STOCK, ANY_STOCK = "full", "english", "foreign", "any"


def read_stocks(path: Path) -> dict[str, list[str]]:
    """The names of each one's evidence."""
    try:
        with safe_open(path, "numpy") as file:
            return dict(json.loads(file.metadata()[FORMAT]))
    except (SafetensorError, KeyError, TypeError) as error:
        raise LexloomError(
            f"'{path}' does not hold weights for relations. Correct thesaurus.relations.weights."
        ) from error
