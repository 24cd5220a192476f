"""Make the vectors of WordNet's senses in resources/senses/, and fit and score the links to them.

SemCor's uses of the words that the sense space never saw stay out of the vectors. They fit the
coefficients: each with the counts and the vectors of the other genre, as for a user's corpus.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import optimize, sparse, special

from lexloom import Encoder, SenseEncoder
from lexloom.contexts import table
from lexloom.dictionary import linking
from lexloom.dictionary.opening import COEFFICIENTS, VECTORS
from lexloom.dictionary.wordnet import WordNet
from lexloom.files.hashes import text_id
from lexloom.files.text import read_lines
from lexloom.lexicon import wordnet_source
from lexloom.lexicon.parts_of_speech import BY_LETTER
from lexloom.lexicon.wordnet_import import Reader
from lexloom.sense_space.clustering import cluster
from lexloom.sense_space.training import examples
from lexloom.sense_space.training.held_out import is_held_out
from lexloom.senses.drafting.tables import FLAGGED
from lexloom.senses.methods.linkage import Linkage
from lexloom.senses.settings import FEWEST as FEWEST_IN_A_SENSE
from lexloom.vectors.table import Matrix, unit

FEWEST, MOST, FOLDS = 8, 50, 5  # a word's uses; the folds of words
STEPS = 7  # on each side of zero, in a stored vector


def kept(file: Path, make: Callable[[], Matrix]) -> Matrix:
    if not file.exists():
        np.save(file, make().astype(np.float16))
    return np.load(file).astype(np.float32)


class Tagged:
    def __init__(self, reader: Reader, semcor: Path, folder: Path, encoder: SenseEncoder) -> None:
        if not (folder / examples.USES).exists():
            examples.write_examples(reader, semcor, folder, from_wordnet=True)
        uses = pq.read_table(folder / examples.USES).to_pydict()
        spans = zip(uses["text"], uses["start"], uses["end"], strict=True)
        self.vectors = kept(folder / "uses.npy", lambda: encoder.embed(spans))
        self.synsets, self.lemmas = np.array(uses["synset"]), np.array(uses["lemma"], object)
        self.is_held = np.array(uses["semcor"]) & np.array([*map(is_held_out, uses["lemma"])])
        rows = map(json.loads, read_lines(semcor, composed=False))
        fiction = {row["text"] for row in rows if re.search("br-[k-r]", row["document"])}
        self.is_fiction = np.array([text in fiction for text in uses["text"]])
        spans_table = pq.read_table(folder / table.OCCURRENCES).to_pydict()
        self.pos = np.array([[*BY_LETTER].index(name[0]) for name in spans_table["word"]])
        synsets = (reader.synset_from_pos_and_offset(x[0], int(x[1:])) for x in spans_table["word"])
        self.keys = [synset.lemmas()[0].key() for synset in synsets]
        sentences = pq.read_table(folder / table.SENTENCES).to_pydict()
        text_of = dict(zip(sentences["id"], sentences["text"], strict=True))
        texts = [(text_of[x], 0, len(text_of[x])) for x in spans_table["sentence_id"]]
        definer = "sentence-transformers/all-MiniLM-L6-v2"
        read = kept(
            folder / "definitions.npy",
            lambda: Encoder(definer, precision="int8").embed(texts, [6])[0],
        )
        about, read = (
            pq.read_table(folder / examples.SYNSETS).to_pydict(),
            unit(read - read.mean(0)),
        )
        around = np.array([read[others or [n]].mean(0) for n, others in enumerate(about["linked"])])
        described = np.c_[read, around, np.eye(45, dtype=np.float32)[about["category"]] / 2]
        # A ridge regression leads from what WordNet says of a sense to the mean of its uses.
        sums, counts = self._sums(~self.is_held)
        weighted = described.T * (counts / (counts + 1))
        gram = weighted @ described + 3 * np.eye(described.shape[1], dtype=np.float32)
        self._defined = unit(described @ np.linalg.solve(gram, weighted @ unit(sums)))

    def _sums(self, is_taken: np.ndarray) -> tuple[Matrix, Matrix]:
        cells = self.synsets[is_taken], np.flatnonzero(is_taken)
        shape = len(self.keys), len(self.synsets)
        members = sparse.csr_array((np.ones(is_taken.sum(), np.float32), cells), shape)
        return members @ self.vectors, members.sum(1)

    def senses(self, is_taken: np.ndarray) -> Matrix:
        """The more uses a sense has, the more they count beside its definition."""
        sums, counts = self._sums(is_taken)
        return unit(self._defined + 1.5 * unit(sums) * (counts / (counts + 2))[:, None])


def fit_choices(choices: list[tuple[Matrix, int]]) -> list[float]:
    """Each is a matrix of senses × features, with the right row."""
    features, sizes = np.concatenate([x for x, _ in choices]), [len(x) for x, _ in choices]
    firsts = np.cumsum(sizes) - sizes
    right = firsts + [row for _, row in choices]

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        scores = features @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, firsts), sizes)
        return -logs[right].sum(), np.exp(logs) @ features - features[right].sum(0)

    return optimize.minimize(loss, np.zeros(features.shape[1]), jac=True).x.round(2).tolist()


def fit_parts_of_speech(tagged: Tagged) -> list[list[float]]:
    """On words that have several, and among a word's own."""
    pos, kinds = tagged.pos[tagged.synsets], defaultdict(lambda: np.zeros(4, bool))
    for lemma, kind in zip(tagged.lemmas, pos, strict=True):
        kinds[lemma][kind] = True
    possible = np.array([kinds[lemma] for lemma in tagged.lemmas])
    rows = ~tagged.is_held & (possible.sum(1) > 1)
    vectors, right, barred = tagged.vectors[rows], np.eye(4)[pos[rows]], -1e4 * ~possible[rows]

    def loss(flat: Matrix) -> tuple[float, Matrix]:
        logs = special.log_softmax(vectors @ flat.reshape(4, -1).T.astype(np.float32) + barred, 1)
        slopes = (np.exp(logs) - right).T.astype(np.float32) @ vectors
        return flat @ flat / 2 - (logs * right).sum(), flat + slopes.ravel()

    start = np.zeros(4 * vectors.shape[1])
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return best.x.reshape(4, -1).round(2).tolist()


def fit_gaps(rows: Matrix, is_gap: np.ndarray) -> Matrix:
    signs, start = np.where(is_gap, 1, -1), np.zeros(rows.shape[1])
    return optimize.minimize(lambda x: np.logaddexp(0, -signs * (rows @ x)).mean(), start).x


def score_gaps(kind: str, trials: list[tuple[list[float], bool, int]]) -> list[float]:
    rows, is_gap, folds = map(np.array, zip(*trials, strict=True))
    chances = np.zeros(len(rows))
    for fold in range(FOLDS):
        weights = fit_gaps(rows[folds != fold], is_gap[folds != fold])
        chances[folds == fold] = special.expit(rows[folds == fold] @ weights)
    for name, flagged in {"flagged": chances >= FLAGGED, "all": chances >= 0}.items():
        precision, recall = is_gap[flagged].mean(), flagged[is_gap].mean()
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{kind}, {name} of {len(rows):,}: {precision=:.2f} {recall=:.2f} {f1=:.2f}")
    for low, high in ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 1)):
        hidden = is_gap[(low <= chances) & (chances < high)].mean()
        print(f"  at {low} to {high}, {hidden:.0%} are hidden")
    return fit_gaps(rows, is_gap).round(2).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path, help="as JSON lines")
    parser.add_argument("folder", type=Path, help="for the encoded uses, which are kept")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    database = wordnet_source.locate(None, wordnet_source.DOWNLOAD_TO)
    encoder, wordnet = SenseEncoder(precision="int8", device="cpu"), WordNet(database)
    tagged = Tagged(Reader(database), options.semcor, options.folder, encoder)
    vectors = tagged.senses(~tagged.is_held)
    steps = (vectors / abs(vectors).max(1, keepdims=True) * STEPS).round().astype(np.int8)
    pq.write_table(
        pa.table({"synset": tagged.keys, "vector": list(steps)}),
        VECTORS,
        compression="zstd",
    )

    words, number = defaultdict(list), {key: n for n, key in enumerate(tagged.keys)}
    for row in np.flatnonzero(tagged.is_held):
        words[tagged.lemmas[row], [*BY_LETTER.values()][tagged.pos[tagged.synsets[row]]]].append(
            row
        )
    words = {word: np.array(rows) for word, rows in words.items() if len(rows) >= FEWEST}
    listed = {word: wordnet.senses(*word) for word in words}
    linkers = {kind: linking.Linker("en", kind) for kind in ("shipped", "read")}
    spans = [x for senses in listed.values() for x in linkers["read"].to_read(senses)]
    read = dict(
        zip(spans, kept(options.folder / "read.npy", lambda: encoder.embed(spans)), strict=True)
    )
    by_genre = [tagged.senses(~tagged.is_held | (tagged.is_fiction != x)) for x in (False, True)]
    fitted = {}
    for kind, linker in linkers.items():
        choices, trials, lots, is_shipped = [], [], np.random.default_rng(0), kind == "shipped"
        for (word, pos), every in words.items():
            found = linker.listed(listed[word, pos], lambda x: np.array([read[y] for y in x]))
            numbers, rows = [number[x.synset] for x in found.senses], lots.permutation(every)[:MOST]
            rows = rows[np.isin(tagged.synsets[rows], numbers)]
            counts = Counter(zip(tagged.is_fiction[every], tagged.synsets[every], strict=True))
            for row in rows:
                genre = tagged.is_fiction[row]
                senses = by_genre[int(genre)][numbers] if is_shipped else found.vectors
                seen = np.log1p([counts[not genre, x] for x in numbers])
                features = np.c_[senses @ tagged.vectors[row], seen, found.evidence[:, 1:]]
                choices.append((features, numbers.index(tagged.synsets[row])))
            if len(rows) < FEWEST:
                continue
            uses, gold = tagged.vectors[rows], tagged.synsets[rows]
            labels = cluster(uses, **Linkage(fewest=FEWEST_IN_A_SENSE).model_dump())
            attested = [x for x in numbers if (gold == x).sum() >= 3 and len(numbers) > 1]
            for hidden in (-1, *lots.permutation(attested)[:1]):
                stays = np.flatnonzero(np.array(numbers) != hidden)
                # A user's senses name no synsets. WordNet's are no rivals, though one is hidden.
                rest = found._replace(senses=found.senses * is_shipped, views=found.views[stays])
                for members in (labels == n for n in range(labels.max() + 1)):
                    is_gap = np.bincount(gold[members]).argmax() == hidden
                    signs = linker.signs_of_a_gap(rest, uses[members])
                    trials.append((signs, is_gap, text_id(word) % FOLDS))
        fitted |= {kind: fit_choices(choices), f"{kind} gap": score_gaps(kind, trials)}
    print(fitted)
    COEFFICIENTS.write_text(json.dumps(fitted | {"pos": fit_parts_of_speech(tagged)}) + "\n")


if __name__ == "__main__":
    main()
