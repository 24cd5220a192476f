# The senses branch: from each word's uses to its senses and its entry.
#
# sense_sample or sense_data → encode → induce → sense_lines → encode → entries → publish
#                                                    ↘ score_senses ─────────────────────────────↗


rule senses:
    """The senses of words, as draft dictionary entries."""
    input:
        target("senses"),
    localrule: True


use rule stage as sense_sample with:
    """The uses and the collocates of the words to describe."""
    output:
        cached("sense_sample"),


use rule stage as sense_data with:
    """A benchmark's uses, with people's senses."""
    output:
        cached("sense_data"),


use rule stage as induce with:
    """The clusters of each word's uses."""
    output:
        cached("induce"),


use rule stage as sense_lines with:
    """The further lines that entries need: of collocations, phrases and edits."""
    output:
        cached("sense_lines"),


use rule stage as entries with:
    """Each word's senses, with definitions, word sketches and examples."""
    output:
        cached("entries"),


use rule stage as score_senses with:
    """The clusters against a benchmark's senses."""
    output:
        cached("score_senses"),


use rule stage as publish_senses with:
    """The folder senses/, whole or not at all."""
    output:
        stamp("senses"),
    localrule: True


PUBLISHED["senses"] = [
    "*/entries.parquet",
    "*/uses.parquet",
    "*/vectors.parquet",
    "*/weights.safetensors",
    "*/meta.json",
    "scores.tsv",
    "scores.parquet",
    "comparisons.parquet",
    "meta.json",
]
