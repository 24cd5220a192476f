"""Lemmas and parts of speech from a spaCy pipeline."""

from collections.abc import Iterator, Sequence

from lexloom.corpus.passages import Tag
from lexloom.errors import LexloomError

_UNUSED = ["parser", "ner", "senter", "textcat"]


class Tagger:
    def __init__(self, pipeline: str) -> None:
        try:
            import spacy

            self._nlp = spacy.load(pipeline, exclude=_UNUSED)
        except (ImportError, OSError) as error:
            raise LexloomError(
                f"Cannot load the tagger '{pipeline}' ({error}). "
                f"Run: pip install spacy && python -m spacy download {pipeline}"
            ) from error

    def tag(self, texts: Sequence[str]) -> Iterator[list[Tag]]:
        for doc in self._nlp.pipe(texts, batch_size=128):
            yield [
                (token.idx, token.idx + len(token), token.lemma_ or token.text, token.pos_)
                for token in doc
            ]
