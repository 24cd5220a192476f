"""Each format, read by a program that its users run."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import rdflib
from rdflib.namespace import SKOS
from skosify import check
from translate.storage.tbx import tbxfile

from lexloom.lexicon import solr_syntax
from lexloom.lexicon.user_files import read_groups
from runs import need

AWKWARD = [
    ("#tag", "a,b"),
    ("a,b", "x=>y"),
    ('say "no"', "back\\slash"),
    ("café", "ice cream"),
    ("<b>&amp;", "c*"),
]
BOTH_WAYS = {*AWKWARD, *(pair[::-1] for pair in AWKWARD)}


def pair(word, other, relation="synonym", confidence=0.9, source="model"):
    return word, other, relation, confidence, confidence, source, 0.5


THESAURUS = [
    pair("car", "auto"),
    pair("car", "wagon", confidence=0.7),
    pair("car", "cars", "variant", 1, "inflection"),
    pair("car", "truck", "sibling"),
    pair("auto", "vehicle", "broader"),
    pair("vehicle", "machine", "broader", 0.8),
    pair("machine", "car", "broader", 0.7),  # closes a cycle
    pair("auto", "machine", confidence=0.6),  # two levels above it
    pair("uv", "ultraviolet", "abbreviation", 1, "definition"),
    pair("ultra-violet", "ultraviolet", "variant", 1, "spelling"),
    pair("ultra-violet", "uv", "abbreviation", 1, "definition"),
    pair("arm", "arms", "variant", 1, "inflection"),
    pair("arms", "weapon"),
]
FREQUENCY = {"car": 9, "uv": 99, "ultraviolet": 6}


@pytest.mark.slow
def test_lucene_reads_the_file_and_the_rules_of_the_api(publish, export):
    jars = [
        jar
        for name in ("core", "analyzers-common")
        for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")
    ]
    need(len(jars) > 1 and shutil.which("java"), "Lucene 8")
    publish([*(pair(*x) for x in AWKWARD), pair("car", "vehicle", "broader")])
    text = export("solr", "--narrower").out
    command = ["java", "-cp", ":".join(map(str, jars)), Path(__file__).with_name("ReadSolr.java")]
    read = subprocess.check_output(command, input=text, encoding="utf-8")
    mapped = BOTH_WAYS | {("vehicle", "car")}
    assert set(read.splitlines()) == {f"{a}\t{x}" for a, b in mapped for x in (a, b)}
    assert export("elasticsearch", "--narrower").out == text
    (rules,) = json.loads(export("elasticsearch-api", "--narrower").out).values()
    assert [rule["synonyms"] for rule in rules] == text.splitlines()


def test_awkward_words_come_back_from_a_solr_file(publish, export):
    publish([pair(*x) for x in AWKWARD])
    export("solr", "--out=synonyms.txt")
    assert set(map(tuple, read_groups(Path("synonyms.txt")))) == BOTH_WAYS


def test_the_body_for_the_api_and_its_limit(publish, export, monkeypatch):
    publish([pair("a", "b")])
    done = export("elasticsearch-api")
    rules = [{"id": "a", "synonyms": "a => a, b"}, {"id": "b", "synonyms": "b => b, a"}]
    assert json.loads(done.out) == {"synonyms_set": rules}
    assert "set holds" not in done.err
    monkeypatch.setattr(solr_syntax, "API_LIMIT", 1)
    assert "2 rules, and a synonym set holds 1" in export("elasticsearch-api").err


def test_querqy_has_weights_and_escapes(publish, export):
    unfit = [pair("c#", word) for word in ("1:2", "$1", "@home", "x =>")]
    publish([pair("c#", '"a\\b*"'), pair("c#", "f#", "narrower", 0.8), *unfit])
    done = export("querqy", "--narrower")
    assert done.out.splitlines() == [
        r"\"a\\b\*\" =>",
        r"  SYNONYM(0.90): c\#",
        "",
        r"c\# =>",
        r"  SYNONYM(0.90): \"a\\b\*\"",
        r"  SYNONYM(0.40): f\#",
    ]
    assert "own syntax: $1, 1:2, @home, x =>" in done.err


def labelled(graph, link):
    def name(node):
        return str(graph.value(node, SKOS.prefLabel) or node)

    return {(name(one), name(other)) for one, other in graph.subject_objects(link)}


def test_skos_has_concepts_and_a_hierarchy_in_which_skosify_finds_no_fault(publish, export, caplog):
    publish(THESAURUS, frequency=FREQUENCY)
    graph = rdflib.Graph().parse(data=export("skos").out, format="turtle")
    assert labelled(graph, SKOS.altLabel) == {
        ("car", "auto"),
        ("car", "cars"),
        ("arm", "arms"),
        ("ultraviolet", "uv"),
        ("ultraviolet", "ultra-violet"),
    }
    broader = {("car", "vehicle"), ("vehicle", "machine")}
    assert labelled(graph, SKOS.broader) == broader
    assert labelled(graph, SKOS.narrower) == {link[::-1] for link in broader}
    related = {("car", "wagon"), ("arm", "weapon")}
    assert labelled(graph, SKOS.related) == related | {link[::-1] for link in related}
    labels = [str(x) for link in (SKOS.prefLabel, SKOS.altLabel) for x in graph.objects(None, link)]
    assert sorted(labels) == sorted({word for row in THESAURUS for word in row[:2]})
    check.hierarchy_cycles(graph)
    check.disjoint_relations(graph)
    check.preflabel_uniqueness(graph, "shortest")
    check.label_overlap(graph)
    assert not caplog.messages


def test_a_rejected_pair_never_shares_a_concept(publish, export):
    publish([pair("a", "b"), pair("b", "c", confidence=0.8), pair("a", "c", confidence=0.7)])
    assert 'altLabel "b"@de, "c"@de' in export("skos").out
    Path("decisions.tsv").write_text("a,c,rejected\n")
    assert 'altLabel "b"@de ;' in export("skos").out


def test_skos_without_relations_has_a_concept_for_each_word(publish, export):
    publish([pair(*x) for x in AWKWARD], typed=False)
    graph = rdflib.Graph().parse(data=export("skos", "--threshold=0").out, format="turtle")
    assert labelled(graph, SKOS.related) == BOTH_WAYS
    assert not labelled(graph, SKOS.altLabel)


def test_the_translate_toolkit_reads_tbx(publish, export):
    publish([*THESAURUS, *(pair(*x) for x in AWKWARD)], frequency=FREQUENCY, pos={"uv": "term"})
    store = tbxfile.parsestring(export("tbx").out, "de")
    entries = {unit.source: unit.get_source_terms() for unit in store.units}
    assert [
        (term.text, term.administrative_status, [note.text for note in term.notes])
        for term in entries["ultraviolet"]
    ] == [
        ("ultraviolet", "preferredTerm-admn-sts", ["noun"]),
        ("ultra-violet", "admittedTerm-admn-sts", ["noun", "variant"]),
        ("uv", "admittedTerm-admn-sts", ["other", "abbreviation"]),
    ]
    words = {word for row in (*THESAURUS, *AWKWARD) for word in row[:2]}
    assert sorted(term.text for terms in entries.values() for term in terms) == sorted(words)
    names = {unit.getid(): unit.source for unit in store.units}
    targets = {names[ref.get("target")]: ref.text for ref in store.document.iter("ref")}
    assert len(names) == len(entries)
    assert list(targets) == list(targets.values()) and {"wagon", "x=>y"} < set(targets)


def test_tbx_refuses_what_xml_cannot_hold(publish, export):
    publish([pair("bell\a", "chime")])
    with pytest.raises(SystemExit, match=r"control character in 'bell\\x07'"):
        export("tbx")


@pytest.mark.parametrize("form", ["solr", "elasticsearch-api"])
def test_rules_that_lucene_would_strip_of_their_signs_are_held_back(publish, export, form):
    signed = {"hiv+": "seropositive", "er-": "insensitive", "cd4+ cell": "helper", "c#": "csharp"}
    plain = {"na+/h+ exchanger": "nhe", "cd4 cell": "t4", "small- and medium-sized": "sms"}
    publish([pair(*x, "abbreviation", 1, "definition") for x in (signed | plain).items()])
    done = export(form)
    assert not any(word in done.out for word in signed.values())
    assert all(f"{word} => " in done.out for word in plain)
    assert "c#, cd4+ cell, er-, hiv+" in done.err
    Path("yes.csv").write_text("c#,csharp\n")
    assert "csharp => csharp, c#" in export(form, "--accept", "yes.csv").out
