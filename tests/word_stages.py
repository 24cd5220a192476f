"""The stages from sentences to contexts, called in this process."""

import runpy
from collections import Counter

import pyarrow.parquet as pq

from lexloom.contexts.table import OCCURRENCES
from lexloom.corpus import store
from lexloom.files import artifacts
from lexloom.lexicon.segmenting import UNSPACED
from lexloom.vocabulary.table import read_vocabulary
from runs import REPO


class WordStages:
    def __init__(self, folder, texts, source="corpus", wordnet=None, **finding):
        self.folder, self.sentences, self.source = folder, folder / "sentences", source
        self.finding = {"language": "en", "lemmas": True, **finding}
        self.wordnet = wordnet if source == "wordnet" else None
        self.sentences.mkdir()
        rows = [(text, "0", n, False, None, None) for n, text in enumerate(texts)]
        store.write_runs(rows, self.sentences / store.FILE)

    def run(self, stage, **arguments):
        out = self.folder / f"{stage}-{len(list(self.folder.iterdir()))}"
        out.mkdir()
        facts = runpy.run_path(REPO / "scripts/shared" / f"{stage}.py")["main"](out, **arguments)
        artifacts.write_meta(out, stage, **facts or {})
        return out

    def lemmas(self):
        if (language := self.finding["language"]) in ("en", *UNSPACED):
            return None
        return self.run("lemmas", sentences=[self.sentences], language=language)

    def choose(self, collocations=None, abbreviations=None, **settings):
        """The folders of the counts and of the vocabulary."""
        both = {"finding": self.finding, "wordnet": self.wordnet}
        both |= {"collocations": collocations, "abbreviations": abbreviations}
        counts = self.run("count", sentences=self.sentences, lemmas=self.lemmas(), **both)
        settings |= {"source": self.source, "min_sentences": 5}
        return counts, self.run("vocabulary", counts=[counts], **both, **settings)

    def collocations(self, threshold=0.5):
        pairs = self.run(
            "pairs", sentences=self.sentences, wordnet=self.wordnet, finding=self.finding
        )
        return self.run("collocations", pairs=[pairs], min_count=5, threshold=threshold)

    def vocabulary(self, **arguments):
        """The entries by word, and the number of each word's contexts."""
        if "collocations" in arguments:
            arguments["collocations"] = self.choose(**arguments, trial=True)[1]
        counts, words = self.choose(**arguments)
        index = self.run("index", counts=counts, vocabulary=words)
        inputs = {"sentences": [self.sentences], "vocabulary": words, "index": [index]}
        table = pq.read_table(self.run("contexts", **inputs, minimum=5) / OCCURRENCES)
        return {x.word: x for x in read_vocabulary(words)}, Counter(table["word"].to_pylist())
