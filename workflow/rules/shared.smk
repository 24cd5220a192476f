# The stages that all branches share.
#
# read → sentences (→ tag) → count → vocabulary → index → contexts ─┬→ encode ← model
#                              ↑          └→ isolate ───────────────┘
#    wordnet, lemmas, abbreviations, pairs → collocations
#
# tagged_uses → train_senses → encode ← a branch's sample of uses


use rule stage as read with:
    """The corpus's files as sentences."""
    output:
        cached("read"),


use rule stage as sentences with:
    """The sentences in order of their hashes, without duplicates."""
    output:
        cached("sentences"),


use rule stage as tag with:
    """Lemmas and parts of speech from spaCy."""
    output:
        cached("tag"),
    conda:
        str(ROOT / "envs" / "tagger.yaml")


use rule stage as parse with:
    """Dependency parses from spaCy."""
    output:
        cached("parse"),
    conda:
        str(ROOT / "envs" / "tagger.yaml")


use rule stage as wordnet with:
    """WordNet 3.0 as tables."""
    output:
        cached("wordnet"),
    localrule: True  # it may download, and compute nodes may have no network


use rule stage as lemmas with:
    """A lemma for each form, outside English."""
    output:
        cached("lemmas"),


use rule stage as pairs with:
    """Counts of phrases."""
    output:
        cached("pairs"),


use rule stage as collocations with:
    """The phrases that are terms."""
    output:
        cached("collocations"),


use rule stage as abbreviations with:
    """The abbreviations that the corpus defines."""
    output:
        cached("abbreviations"),


use rule stage as count with:
    """Counts of lemmas and forms."""
    output:
        cached("count"),


use rule stage as vocabulary with:
    """The words to describe."""
    output:
        cached("vocabulary"),


use rule stage as index with:
    """Where the vocabulary's words occur."""
    output:
        cached("index"),


use rule stage as contexts with:
    """A sample of sentences for each word."""
    output:
        cached("contexts"),


use rule stage as isolate with:
    """Each word as a sentence of its own."""
    output:
        cached("isolate"),


use rule stage as model with:
    """A model's files, at a recorded revision."""
    output:
        cached("model"),
    localrule: True  # it may download, and compute nodes may have no network


use rule stage as estimate with:
    """The tokens to encode and the disk needed."""
    output:
        cached("estimate"),


use rule stage as encode with:
    """Token vectors."""
    output:
        cached("encode"),


use rule stage as tagged_uses with:
    """The sense-tagged uses of SemCor and WordNet, and definitions."""
    output:
        cached("tagged_uses"),


use rule stage as train_senses with:
    """The weights of a sense space."""
    output:
        cached("train_senses"),
