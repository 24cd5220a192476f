# The stages that all branches share. Each runs the script of its name in scripts/shared.


# Files to sentences. The other cached stages differ from this rule only in their folder.
rule read:
    input:
        job_inputs(),
    output:
        cached("read"),
    log:
        out("logs/{stage}/{job}.log"),
    benchmark:
        out("benchmarks/{stage}/{job}.tsv")
    conda:
        ENV
    threads: job_threads
    resources:
        **job_resources(),
    params:
        **job_params(),
    shell:
        RUN


# Both may download, and compute nodes may have no network.
localrules:
    wordnet,
    model,


# A range of sentence hashes, without duplicates.
use rule read as sentences with:
    output:
        cached("sentences"),


# Lemmas and parts of speech from spaCy.
use rule read as tag with:
    output:
        cached("tag"),
    conda:
        str(ROOT / "envs" / "tagger.yaml")


# The same with dependencies.
use rule read as parse with:
    output:
        cached("parse"),
    conda:
        str(ROOT / "envs" / "tagger.yaml")


# WordNet 3.0 as tables.
use rule read as wordnet with:
    output:
        cached("wordnet"),


# Counts of neighbouring words.
use rule read as pairs with:
    output:
        cached("pairs"),


# The pairs that are terms.
use rule read as collocations with:
    output:
        cached("collocations"),


# Counts of lemmas and forms.
use rule read as count with:
    output:
        cached("count"),


# The words to describe.
use rule read as vocabulary with:
    output:
        cached("vocabulary"),


# Where those words occur.
use rule read as index with:
    output:
        cached("index"),


# A sample of sentences for each word.
use rule read as contexts with:
    output:
        cached("contexts"),


# Each word as a sentence of its own.
use rule read as isolate with:
    output:
        cached("isolate"),


# A model's files, at a recorded revision.
use rule read as model with:
    output:
        cached("model"),


# Tokens to encode and disk needed.
use rule read as estimate with:
    output:
        cached("estimate"),


# Token vectors.
use rule read as encode with:
    output:
        cached("encode"),
