# The search branch: from documents, and a log of queries, to weighted rules.
#
# index_documents → rule_candidates → weigh_rules → score_search → publish
#        model, wordnet ↗


rule search:
    """Weighted rules for a search engine, with a test of what they gain."""
    input:
        target("search"),
    localrule: True


use rule stage as index_documents with:
    """The documents, as an engine indexes them."""
    output:
        cached("index_documents"),


use rule stage as rule_candidates with:
    """The pairs that may become rules, with their evidence."""
    output:
        cached("rule_candidates"),


use rule stage as weigh_rules with:
    """The rules, and what they do to each query."""
    output:
        cached("weigh_rules"),


use rule stage as score_search with:
    """The rules against judgements, beside the baselines."""
    output:
        cached("score_search"),


use rule stage as publish_search with:
    """The folder search/, whole or not at all."""
    output:
        stamp("search"),
    localrule: True


PUBLISHED["search"] = [
    "*/rules.parquet",
    "*/queries.parquet",
    "*/meta.json",
    "idf.json",
    "scores.tsv",
    "scores.parquet",
    "comparisons.parquet",
    "meta.json",
]
