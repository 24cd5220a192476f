import pytest

from lexloom.vocabulary.definitions import find_definitions
from runs import Project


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
