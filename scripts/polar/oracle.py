"""Find the axes, in WordNet or a user's file, and write their poles' uses for the encoder."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.contexts.table import write_spans
from lexloom.corpus import store
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import stored
from lexloom.polar.oracle.corpus_uses import add_corpus_uses
from lexloom.polar.oracle.everyday import familiar_axes, listed_words
from lexloom.polar.oracle.pole_file import read_poles
from lexloom.polar.oracle.wordnet_oracle import from_wordnet
from lexloom.terminal.progress import notice


def main(
    out: Path,
    wordnet: Path | None = None,
    sentences: list[Path] | None = None,
    *,
    file: str = "",
    related: int = 0,
    instances: int = 0,
    corpus: int = 0,
    everyday: bool = False,
) -> None:
    listed = listed_words() if everyday else {}
    if wordnet:
        database = stored(wordnet)
        oracle = from_wordnet(Reader(database), listed, related=related, instances=instances)
        if everyday:
            oracle = oracle._replace(familiar=familiar_axes(oracle.axes, listed, database))
    else:
        oracle = read_poles(Path(file))
    if sentences:
        texts = store.values(sentences, "text")
        oracle = add_corpus_uses(oracle, texts, 2 * corpus)  # half are dropped as of other senses
    oracle.save(out)
    poles, spans, kinds = zip(*oracle.uses, strict=True)
    write_spans(poles, kinds, spans, out)
    notice(
        f"Axes: {len(oracle.axes):,}, with {len(spans):,} uses. "
        f"Left out, as a pole has no example: {len(oracle.left_out):,}."
    )


if __name__ == "__main__":
    stage.run(main)
