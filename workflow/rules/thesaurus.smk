# The thesaurus branch. Each rule runs the script of its name in scripts/thesaurus.


# The token vectors that stand for each word.
use rule read as selection with:
    output:
        cached("selection"),


# One vector a word, by any of the contextual methods.
use rule read as vectors with:
    output:
        cached("vectors"),


# One vector a word, whitened by within-word variance.
use rule read as whiten with:
    output:
        cached("whiten"),


# Static vectors from the corpus.
use rule read as train_fasttext with:
    output:
        cached("train_fasttext"),


# Static vectors from a user's file.
use rule read as load_vectors with:
    output:
        cached("load_vectors"),


# Vectors moved towards a user's lexicon.
use rule read as retrofit with:
    output:
        cached("retrofit"),


# The nearest words to each word.
use rule read as neighbours with:
    output:
        cached("neighbours"),


# Neighbours in a new order, by their closest uses.
use rule read as rerank with:
    output:
        cached("rerank"),


# CombSum over several thesauri.
use rule read as fuse with:
    output:
        cached("fuse"),


# Each word's known synonyms.
use rule read as gold with:
    output:
        cached("gold"),


rule publish:
    """A method's neighbours at their public path."""
    input:
        job_inputs("publish"),
    output:
        out("thesaurus/{job,[^/]+}/neighbours.parquet"),
        out("thesaurus/{job,[^/]+}/meta.json"),
    log:
        out("logs/publish/{job}.log"),
    conda:
        ENV
    resources:
        **job_resources("publish"),
    params:
        **job_params("publish"),
    shell:
        RUN


rule publish_vectors:
    """A method's vectors in word2vec format."""
    input:
        job_inputs("publish_vectors"),
    output:
        out("thesaurus/{job,[^/]+}/vectors.txt"),
    log:
        out("logs/publish_vectors/{job}.log"),
    conda:
        ENV
    resources:
        **job_resources("publish_vectors"),
    params:
        **job_params("publish_vectors"),
    shell:
        RUN


rule publish_words:
    """What look-ups need to know of each word, and the words left out."""
    input:
        job_inputs("publish_words"),
    output:
        out("thesaurus/words.parquet"),
        out("thesaurus/meta.json"),
        report(out("thesaurus/left-out.tsv"), category="Thesaurus"),
    log:
        out("logs/publish_words.log"),
    conda:
        ENV
    resources:
        **job_resources("publish_words"),
    params:
        **job_params("publish_words"),
    shell:
        RUN


rule score:
    """Scores, paired tests and tables."""
    input:
        job_inputs("score"),
    output:
        report(out("thesaurus/scores.tsv"), category="Thesaurus"),
        out("thesaurus/scores.parquet"),
        out("thesaurus/comparisons.parquet"),
        out("thesaurus/by-frequency.parquet"),
        expand(
            out("thesaurus/tables/{name}.{kind}"),
            name=plan.settings.thesaurus.tables,
            kind=["tsv", "tex"],
        ),
    log:
        out("logs/score.log"),
    conda:
        ENV
    resources:
        **job_resources("score"),
    params:
        **job_params("score"),
    shell:
        RUN


# Over in seconds: not worth a place in a cluster's queue.
localrules:
    gold,
    publish,
    publish_vectors,


FILES["thesaurus"] = [
    *expand(rules.publish.output, job=plan.names("publish")),
    *expand(rules.publish_vectors.output, job=plan.names("publish_vectors")),
    *rules.publish_words.output,
    *rules.score.output,
]
