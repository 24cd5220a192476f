"""What a run makes of the shop, and what it prints and scores."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexloom import LexloomError
from lexloom.files import artifacts
from lexloom.search.analysis import analyser
from lexloom.search.published import PublishedSearch
from pages import check_the_view, look_up, show_scores
from reviewed import write_relations
from runs import REPO, Project, plan


@pytest.mark.parametrize(
    ("query", "expansion", "kind"),
    [
        ("couch", "sofa", "synonym"),
        ("couches", "sofa", "synonym"),
        ("fridge", "refrigerator", "synonym"),  # in no document, and not in the log
        ("tv", "television", "synonym"),
        ("tub", "bathtub", "synonym"),
        ("automobiles", "car", "synonym"),
        ("refridgerator", "refrigerator", "spelling"),
        ("grey", "gray", "spelling"),
        ("cordlessdrill", "cordless drill", "compound"),
        ("jig saw", "jigsaw", "compound"),
        ("jigsaw", "jig saw", "compound"),
        ("gallons", "gal", "unit"),
        ("foot", "ft", "unit"),
        ("18v", "18 volt", "unit"),
        ("gfci", "ground fault circuit interrupter", "abbreviation"),
        ("ground fault circuit interrupter", "gfci", "abbreviation"),
        ("mice", "mouse", "form"),
    ],
)
def test_each_kind_of_rule(rules, query, expansion, kind):
    assert rules[query, expansion].kind == kind


def test_look_alikes_opposites_and_protected_words_get_no_rule(rules):
    for pair in ("philips phillips", "left right", "interior exterior", "white gray"):
        assert tuple(pair.split()) not in rules and tuple(pair.split()[::-1]) not in rules
    assert ("contact", "con tact") not in rules
    assert not [x for x in rules if x[0] in ("voltec", "2 pack", "cast iron")]


def test_every_rule_adds_a_term_that_a_document_has(rules, shop_run):
    known = PublishedSearch(shop_run.results).idf
    for (query, expansion), rule in rules.items():
        assert set(analyser("en").terms_of(expansion)) <= known.keys() - set(
            analyser("en").terms_of(query)
        )
        assert 0 < rule.weight < 1


def test_the_summary_counts_the_logs_searches(shop_run):
    printed = (shop_run.folder / "printed.txt").read_text()
    assert re.search(r"Of 67 searches +before +after\nfind nothing +51 +1\n", printed)
    assert re.search(r"find most that is new:\n  \+1.00 +couch \(30×\) +couch → sofa", printed)


def test_judgements_give_scores_beside_the_baselines_and_cost_no_encoding(shop):
    assert "rule_candidates" not in shop.build("search", "--set=search.data=data")
    run = PublishedSearch(shop.results)
    scores = {row["method"]: row for row in run.tsv("scores.tsv")}
    assert [*scores] == ["best", "tuned", "BM25", "fuzziness", "WordNet", "word2vec", "feedback"]
    ndcg = {name: float(row["nDCG@10"]) for name, row in scores.items()}
    assert min(ndcg["best"], ndcg["tuned"]) > 0.9 > ndcg["fuzziness"] > ndcg["BM25"]
    assert float(scores["best"]["nDCG@10_p"]) < 0.05
    gained = {x["query"]: x["rule_expansion"] for x in run.extremes(9)["Queries that gain most"]}
    assert gained["couch"] == "sofa" and "primer" not in gained
    metas = (json.loads(Path(f"results/search/{x}/meta.json").read_text()) for x in run.methods)
    assert next(metas)["coefficients"] != next(metas)["coefficients"]


def test_judgements_of_other_documents_are_refused(shop, capsys):
    qrels = Path("data/qrels.tsv")
    qrels.write_text(qrels.read_text().replace("\td", "\tx"))
    with pytest.raises(SystemExit):
        shop.build("search", "--set=search.data=data")
    assert "the ids differ" in capsys.readouterr().err


def test_a_users_own_method_and_what_it_moves(shop, lexloom):
    shutil.copytree("results/search", "before/search")
    Path("mine.py").write_text(
        "def strengths(candidates, kind):\n    return candidates['kind'].to_numpy() == kind\n"
    )
    shop.configure(
        {"search.variants": {"best": {"method": "mine.py", "options": {"kind": "unit"}}}}
    )
    shop.build("search")
    assert [kind for kind, _ in PublishedSearch("results").kinds()] == ["unit"]
    moved = json.loads(lexloom("diff", "before", "results", "--json"))["search"]
    assert ("couch", "sofa") in {(x["query"], x["expansion"]) for x in moved["lost_rules"]}
    assert re.search(r"new rules +0\n", lexloom("diff", "before", "results"))
    assert "nothing moved" in lexloom("diff", "results", "results")


def test_looking_a_query_up(lexloom):
    assert re.fullmatch(r"couches +→ +sofa +0\.\d\d +synonym\n", lexloom("rules", "Linen Couches"))
    assert json.loads(lexloom("rules", "jig", "saw", "--json"))[0]["expansion"] == "jigsaw"
    assert lexloom("rules", "unicorn") == "No rule changes 'unicorn'.\n"


def test_the_report(shop_run, visit):
    page = visit(shop_run.results / "report.html")
    expect(page.locator("#search-rules")).to_contain_text("abbreviation")
    check_the_view(page)
    look_up(page, "couches", "couch")
    expect(page.locator("#entry-search")).to_contain_text("sofa")
    check_the_view(page)
    show_scores(page)
    expect(page.locator("#search-scores")).to_contain_text("<b>couch</b>")
    check_the_view(page)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("language=zh", "needs spaces between words"),
        ("search.methods=tuned", "judgements in search.data"),
        ("search.queries=none.txt", "Correct the setting 'search.queries'"),
        ("search.data=.", "a folder with queries.jsonl"),
        ("search.thesaurus=.", "There is no thesaurus"),
    ],
)
def test_refusals(setting, message):
    with pytest.raises(LexloomError, match=message):
        plan(setting, branch="search")


def test_a_log_among_the_documents_is_refused(shop):
    with pytest.raises(LexloomError, match=r"takes in queries\.jsonl"):
        plan("corpus=data", "search.queries=data/queries.jsonl", branch="search")


def test_a_corpus_past_the_limit_is_refused_at_once(tmp_path, monkeypatch):
    (file := tmp_path / "big.txt").write_text("word " * 1000)
    monkeypatch.setattr("lexloom.search.steps.MOST_WORDS", 100)
    with pytest.raises(LexloomError, match="a sample of the documents"):
        plan(f"corpus={file}", branch="search")


def test_documents_in_another_language_are_refused(tmp_path):
    (tmp_path / "a.txt").write_text(
        "".join(f"Das ist der {x} Tisch, den wir nicht mehr verkaufen wollen.\n" for x in range(99))
    )
    with pytest.raises(LexloomError, match="to be in 'de'"):
        Project(tmp_path).prepare({"corpus": "a.txt"}).build("search")


def test_a_model_that_has_moved_is_found_again(shop):
    (record,) = (x.parent for x in shop.results.glob(f"cache/model/*/{artifacts.META}"))
    meta = artifacts.read_meta(record) | {"folder": str(shop.folder / "gone")}
    (record / artifacts.META).write_text(json.dumps(meta))
    shutil.rmtree(shop.results / "cache" / "rule_candidates")
    assert shop.build("search", until="rule_candidates") == {"rule_candidates": 1}


def test_a_thesaurus_adds_its_pairs(shop):
    run = shutil.copytree(REPO / "tests/formats/1/thesaurus", "earlier/thesaurus")
    write_relations(Path(run, "iso"), [("chesterfield", "sofa", "synonym", 0.9, 0.9, "model")])
    shop.build("search", "--set=search.thesaurus=earlier")
    assert ("chesterfield", "sofa") in {x[:2] for x in PublishedSearch("results").rules}
