from collections import Counter

import pytest

from lexloom.vocabulary.abbreviations import gather, read_abbreviations
from lexloom.vocabulary.definitions import find_definitions
from runs import Project
from word_stages import WordStages


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We ran a polymerase chain reaction (PCR).", "PCR", "polymerase chain reaction"),
        ("We ran a PCR (polymerase chain reaction).", "PCR", "polymerase chain reaction"),
        ("All open reading frames (ORFs; see below) were kept.", "ORFs", "open reading frames"),
        ("It binds to the lipopolysaccharide [LPS].", "LPS", "lipopolysaccharide"),
        ("An analysis of variance (ANOVA) followed.", "ANOVA", "analysis of variance"),
        ('The Clean Water Act (hereinafter "CWA") applies.', "CWA", "Clean Water Act"),
        ("Stress (by heat shock protein (HSP) levels) rose.", "HSP", "heat shock protein"),
        ("Levels of estradiol (E2) fell.", "E2", "estradiol"),
        ("Die Europäische Union (EU) wächst.", "EU", "Europäische Union"),
    ],
)
def test_definitions(text, short, long):
    assert list(find_definitions(text)) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "The filaments grew (Fig. 2).",
        "The patients improved (P < 0.05).",
        "We bought the antibody (Sigma).",
        "They infected it (ii) and waited (",
        "The PCR product (PCR) was cut.",
    ],
)
def test_other_brackets_define_nothing(text):
    assert list(find_definitions(text)) == []


def test_the_command_counts_pairs_as_they_are_written(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Base pairs (bp) were counted.\nWe add fetal calf serum (FCS).\n"
        "Cells like fetal calf serum (FCS) a lot.\n"
    )
    printed = Project(tmp_path).lexloom("abbreviations", "a.txt").stdout
    assert printed == "FCS\tfetal calf serum\t2\nbp\tBase pairs\t1\n"
    assert not (tmp_path / "results").exists()


def test_spellings_of_a_long_form_are_merged_and_meanings_share():
    definitions = {
        ("PBS", "phosphate-buffered saline"): 2,
        ("PBS", "Phosphate buffered saline"): 1,
        ("PBS", "primer binding site"): 1,
        ("TNF-α", "tumour necrosis factor-α"): 1,
        ("TNF-α", "Tumor Necrosis Factor alpha"): 2,
        ("ORFs", "open reading frames"): 1,
        ("ORF", "open reading frame"): 1,
        ("bp", "base pairs"): 1,
        ("US", "United States"): 1,
        ("Met", "methionine"): 1,
        ("V", "velocity"): 1,
        ("CM", "conditioned medium"): 1,
        ("TIPs", "tonoplast intrinsic protein"): 1,
        ("RACE", "rapid amplification of cDNA ends"): 1,
    }
    assert gather(definitions, Counter(CM=20, cm=9, PBS=200, pbs=9), "en") == [
        ("CM", "conditioned medium", 1, 1, True),
        ("Met", "methionine", 1, 1, True),
        ("RACE", "rapid amplification of cdna ends", 1, 1, True),
        ("TIP", "tonoplast intrinsic protein", 1, 1, True),
        ("US", "united states", 1, 1, True),
        ("bp", "base pair", 1, 1, False),
        ("orf", "open reading frame", 2, 1, False),
        ("pbs", "phosphate-buffered saline", 3, 0.75, False),
        ("pbs", "primer binding site", 1, 0.25, False),
        ("tnf-α", "tumor necrosis factor alpha", 3, 1, False),
    ]


def test_users_lists_spell_and_exclude():
    definitions = {("PCR", "polymerase chain reaction"): 1, ("PCR", "protein C receptor"): 3}
    found = gather(definitions, Counter(), "en", listed=["PCR"], excluded={"protein c receptor"})
    assert found == [("PCR", "polymerase chain reaction", 1, 0.25, False)]


@pytest.mark.parametrize("source", ["corpus", "wordnet"])
def test_defined_forms_enter_the_vocabulary_however_rare(tmp_path, source, wordnet_tables):
    texts = [
        "Open reading frames (ORFs) are long.",
        "An ORF holds methionine (Met).",
        "We met men with multiple endocrine neoplasia (MEN).",
        *(f"The {n} men have a dog." for n in range(5)),
    ]
    stages = WordStages(tmp_path, texts, source, wordnet_tables)
    defined = stages.run("abbreviations", sentences=[stages.sentences], finding=stages.finding)
    entries, sampled = stages.vocabulary(abbreviations=defined, size=2)
    assert {x[:2] for x in read_abbreviations(defined)} == {
        *[("orf", "open reading frame"), ("Met", "methionine")],
        ("MEN", "multiple endocrine neoplasia"),
    }
    rare = ["open reading frame", "Met", "methionine", "MEN", "multiple endocrine neoplasia"]
    assert sampled == {"man": 6, "dog": 5, "orf": 2, **dict.fromkeys(rare, 1)}
    assert entries.keys() == sampled.keys()
