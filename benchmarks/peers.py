"""Other tools' vectors on a finished run's vocabulary and gold, and SimLex-999 for all.

Needs: pip install 'model2vec[distill]'
"""

import argparse
import tempfile
from pathlib import Path

from gensim.models import Word2Vec
from model2vec.distill import distill_from_model
from scipy.stats import spearmanr
from transformers import AutoModel, AutoTokenizer

from lexloom.cache.plan import Plan
from lexloom.cli.main import main as lexloom
from lexloom.corpus.sources import gensim_data
from lexloom.encoder import hub
from lexloom.settings.config_files import read_file
from lexloom.settings.schema import resolve
from lexloom.thesaurus.vectors.training_text import write_text
from lexloom.vectors.files import load_vectors, token, write_word2vec
from lexloom.vectors.table import WordVectors, unit
from lexloom.vocabulary.table import read_vocabulary

MODEL = "sentence-transformers/all-mpnet-base-v2"


def simlex(vectors: WordVectors) -> str:
    units = dict(zip(vectors.words, unit(vectors.matrix), strict=True))
    lines = gensim_data("simlex999.txt").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    pairs = [
        (units[a] @ units[b], float(rating)) for a, b, rating in rows if a in units and b in units
    ]
    return f"{spearmanr(*zip(*pairs, strict=True)).statistic:.3f} on {len(pairs)} pairs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, help="of a finished run with avg, fasttext and best")
    plan = Plan(resolve(read_file(parser.parse_args().config)))
    folders = {step.stage: plan.folders(step) for step in plan.steps(["thesaurus"])}
    entries = read_vocabulary(folders["vocabulary"][0])
    words = [entry.word for entry in entries]
    folder = hub.fetch(MODEL)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.backend_tokenizer.no_padding()  # or model2vec would average 128 pads into added words
    static = distill_from_model(AutoModel.from_pretrained(folder), tokenizer, words, device="cpu")
    peers = {"model2vec": static.encode(words).astype("float32")}
    with tempfile.NamedTemporaryFile() as text:
        write_text(folders["count"], entries, Path(text.name))
        trained = Word2Vec(corpus_file=text.name, sg=1, sample=1e-4, alpha=0.05, workers=2)
    peers["word2vec"] = trained.wv[list(map(token, words))]

    files = [
        plan.output / "thesaurus" / name / "vectors.txt" for name in ("avg", "best", "fasttext")
    ]
    for name, matrix in peers.items():
        files.append(plan.output / f"{name}.txt")
        write_word2vec(WordVectors(words, matrix), files[-1])
    lexloom(["score", "thesaurus", "--results", str(plan.output), *map(str, files)])
    for file in files:
        print(f"SimLex-999, {file}: {simlex(load_vectors(file, words))}")


if __name__ == "__main__":
    main()
