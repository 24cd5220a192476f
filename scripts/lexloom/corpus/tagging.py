"""Lemmas, parts of speech and dependencies from a spaCy pipeline."""

import re
from collections.abc import Iterator, Sequence
from importlib import metadata

from lexloom.corpus.passages import Tag
from lexloom.files.errors import LexloomError

_UNUSED = ["ner", "senter", "textcat"]
_SIZES = ("lg", "md", "sm")


def installed_pipeline(language: str) -> str | None:
    """The largest of spaCy's own for the language. Those with a transformer are too slow."""
    names = sorted(metadata.entry_points(group="spacy_models").names)
    found = (x for size in _SIZES for x in names if re.fullmatch(f"{language}_core_.*_{size}", x))
    return next(found, None)


class Tagger:
    def __init__(self, pipeline: str, *, parse: bool = False) -> None:
        self._parse = parse
        try:
            import spacy

            self._nlp = spacy.load(pipeline, exclude=_UNUSED if parse else [*_UNUSED, "parser"])
        except (ImportError, OSError) as error:
            raise LexloomError(
                f"Cannot load the spaCy pipeline '{pipeline}' ({error}). "
                f"Run: pip install spacy && python -m spacy download {pipeline}"
            ) from error
        assigned = (self._nlp.get_pipe_meta(name).assigns for name in self._nlp.pipe_names)
        if parse and not any("token.head" in attributes for attributes in assigned):
            raise LexloomError(f"The spaCy pipeline '{pipeline}' has no parser. Name another.")

    def tag(self, texts: Sequence[str]) -> Iterator[tuple[list[Tag], list[int] | None]]:
        """Each text's tags and, if it parses, the index of each token's head."""
        for doc in self._nlp.pipe(texts, batch_size=128):
            tags = [(x.idx, x.idx + len(x), x.lemma_ or x.text, x.pos_) for x in doc]
            heads = [-1 if x.head.i == x.i else x.head.i for x in doc] if self._parse else None
            yield tags, heads
