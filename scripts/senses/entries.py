"""Write each word's entry: its senses, with users' edits, their definitions and their company."""

import json
from itertools import starmap
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.contexts.marking import Marked
from lexloom.corpus import documents
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.dictionary.linking import Linker
from lexloom.encoder.record import model_files
from lexloom.encoder.store import TokenReader
from lexloom.files import artifacts
from lexloom.lexicon.wordnet_source import stored
from lexloom.sense_space.clustering import centres
from lexloom.sense_space.inventory import Inventory, Sense
from lexloom.sense_space.weights import LAYER
from lexloom.senses.drafting import definitions, entries, neighbours, tables
from lexloom.senses.drafting.definer import Definer
from lexloom.senses.drafting.edits import Edit
from lexloom.senses.drafting.senses import WordSenses
from lexloom.senses.sampling.sample import LINES, read_clusters, read_with_vectors
from lexloom.terminal.progress import in_batches, notice


def main(
    out: Path,
    sample: Path,
    tokens: list[Path],
    clusters: Path,
    lines: Path,
    line_tokens: list[Path],
    wordnet: Path | None = None,
    definer: Path | None = None,
    *,
    language: str = "en",
    fitted: str,
    corpus: Corpus | None = None,
) -> stage.Facts:
    spans, edits = json.loads((lines / LINES).read_bytes())
    with TokenReader(line_tokens, [LAYER]) as reader:
        further = dict(zip(starmap(Marked, spans), reader.read(0, len(spans)), strict=True))
    linker, induced = Linker(language, fitted), read_clusters(clusters)
    files = [] if corpus is None else list(map(documents.shown, listing_of(corpus).files))
    senses, means, drafted, notices = [], [], [], []
    for word, vectors, embed in read_with_vectors(sample, tokens, further):
        if word.described:
            own_edits = list(starmap(Edit, edits[word.word]))
            found = WordSenses(word, vectors, induced(word), own_edits, linker, embed)
            entry = entries.entry(found, language, files)
            drafted.append((entry, entries.uses(found, files)))
            senses += [
                Sense(word.word, x["pos"], x["sense"], x["uses"], True) for x in entry["senses"]
            ]
            means.append(found.grouping.centres)
            notices += found.grouping.notices
        else:
            sizes = enumerate(np.bincount(induced(word)).tolist(), 1)
            senses += [Sense(word.word, word.pos, n, size, False) for n, size in sizes]
            means.append(centres(vectors, induced(word)))
    # Rounded as they are stored, so that a look-up finds what the run would have.
    inventory = Inventory(senses, np.concatenate(means).astype(np.float16).astype(np.float32))
    inventory.write(out)

    database = stored(wordnet) if wordnet else None
    relations = neighbours.Relations({(x.word, x.pos) for x in senses}, language, database)
    write = Definer(model_files(definer)[0]) if definer else None
    with (
        pq.ParquetWriter(out / tables.ENTRIES, tables.ENTRIES_SCHEMA, compression="zstd") as writer,
        pq.ParquetWriter(out / tables.USES, tables.USES_SCHEMA, compression="zstd") as use_writer,
    ):
        for batch in in_batches("Writing entries", drafted, tables.GROUP_WORDS, "words"):
            for entry, _ in batch:
                own = inventory.vectors[inventory.rows[entry["word"]]]
                neighbours.add(entry, neighbours.of_senses(entry, own, inventory), relations)
                definitions.add_drafts(entry, language, write)
            writer.write_table(pa.Table.from_pylist([x for x, _ in batch], tables.ENTRIES_SCHEMA))
            uses = [use for _, its_uses in batch for use in its_uses]
            use_writer.write_table(pa.Table.from_pylist(uses, tables.USES_SCHEMA))

    for text in notices:
        notice(text)
    written, source = [entry for entry, _ in drafted], artifacts.read_meta(sample)
    facts = {
        "words": len(written),
        "senses": sum(len(x["senses"]) for x in written),
        "split": sum(len(x["senses"]) > 1 for x in written),
        "missing": sum(tables.is_flagged(y) for x in written for y in x["senses"]),
        "language": language,
        "showcase": max(written, key=lambda x: (min(len(x["senses"]), 3), x["frequency"]))["word"],
        "edits": artifacts.read_meta(lines)["settings"]["edits"],
        "notices": notices,
        # For look-ups of other words.
        "sample": source["settings"] | {"inputs": source["origin"].get("inputs", {})},
        "lexicon": bool(wordnet),
        "files": files,
    }
    return {"published": facts}


if __name__ == "__main__":
    stage.run(main)
