# The thesaurus branch: from token vectors to each word's neighbours.
#
# (train_encoder →) encode (→ selection) → vectors or whiten; or train_fasttext or load_vectors (→ retrofit)
# → neighbours (→ relations) (→ fuse) → score, against gold → publish, with words


rule thesaurus:
    """A thesaurus of the corpus by each method, with its scores."""
    input:
        target("thesaurus"),
    localrule: True


use rule stage as train_encoder with:
    """The weights of an encoder that puts synonyms together."""
    output:
        cached("train_encoder"),


use rule stage as selection with:
    """The token vectors that stand for each word."""
    output:
        cached("selection"),


use rule stage as vectors with:
    """One vector a word, from its token vectors."""
    output:
        cached("vectors"),


use rule stage as whiten with:
    """One vector a word, whitened by within-word variance."""
    output:
        cached("whiten"),


use rule stage as train_fasttext with:
    """Static vectors from the corpus."""
    output:
        cached("train_fasttext"),


use rule stage as load_vectors with:
    """Static vectors from your file."""
    output:
        cached("load_vectors"),


use rule stage as retrofit with:
    """Vectors moved towards your lexicon."""
    output:
        cached("retrofit"),


use rule stage as neighbours with:
    """The nearest words to each word."""
    output:
        cached("neighbours"),


use rule stage as relations with:
    """What each neighbour is to its word: a synonym, a sibling, an opposite."""
    output:
        cached("relations"),


use rule stage as synonym_groups with:
    """WordNet's synonyms, each as a sentence of its own."""
    output:
        cached("synonym_groups"),


use rule stage as train_relations with:
    """Weights for relations, from this corpus and WordNet."""
    output:
        cached("train_relations"),


use rule stage as fuse with:
    """CombSum over several thesauri."""
    output:
        cached("fuse"),


use rule stage as word2vec with:
    """Word vectors in word2vec's text format."""
    output:
        cached("word2vec"),
    localrule: True


use rule stage as gold with:
    """Each word's known synonyms."""
    output:
        cached("gold"),
    localrule: True


use rule stage as score with:
    """The thesauri's scores, paired tests and tables."""
    output:
        report(cached("score"), patterns=["{name,scores}.tsv"], category="Thesaurus"),


use rule stage as words with:
    """Each word's forms and examples, and the words left out."""
    output:
        report(cached("words"), patterns=["{name,left-out}.tsv"], category="Thesaurus"),


use rule stage as publish_thesaurus with:
    """The folder thesaurus/, whole or not at all."""
    output:
        stamp("thesaurus"),
    localrule: True


PUBLISHED["thesaurus"] = [
    "*/neighbours.parquet",
    "*/relations.parquet",
    "*/weights.safetensors",
    "*/encoder.safetensors",
    "*/vectors.txt",
    "*/meta.json",
    "tables/*.tsv",
    "tables/*.tex",
    "words.parquet",
    "left-out.tsv",
    "corpus-files.json",
    "scores.tsv",
    "scores.parquet",
    "comparisons.parquet",
    "by-frequency.parquet",
    "meta.json",
]
