"""The exports in running engines, on an index that was made before the rules."""

import json
import time
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pytest

import engines
from lexloom.search.analysis import analyser
from lexloom.search.export import opensearch, solr
from lexloom.search.index import Index
from lexloom.search.published import PublishedSearch
from lexloom.search.rules import WEAK, Rule, rewritten
from lexloom.search.stock import STOCK

pytestmark = pytest.mark.slow

AWKWARD = [
    "The U.S. use of O'Neill's cast-iron 1,000.5 lb. foo_bar __ a:b e.g. 3.5in 2x4 ½ naïve",
    "Technologies possibly, generously; dying SKIES' women’s http://a.b/c?d=e 東京 x² in.white",
]
# Beside the run's: a weak word, a phrase with a stop word, and words that one stem joins.
MORE = [
    Rule("smart", "smart", 0.3, WEAK, "smart", 0.3),
    Rule("smart", "remote", 0.12, "related", "smart", 0.3),
    Rule("door of steel", "refrigerator", 0.45, "related", "door of steel", 0.5),
    Rule("us", "outlet", 0.6, "related", "us", 0.5),
    Rule("1,000", "grip", 0.2, "related", "1,000", 0.5),
]
QUERIES = [
    "Couches", "leather couch's", "refridgerator", "smart tv", "Jig-Saw", "18v drill", "gfci",
    "ground-fault circuit interrupter", "door of steel", "us", "use", "1,000", "the", "tub",
]  # fmt: skip


@pytest.fixture
def documents(shop):
    records = map(json.loads, Path("data/corpus.jsonl").read_text().splitlines())
    return {record["_id"]: record["title"] for record in records}


def assert_same_scores(search, documents):
    """Each document scores in the engine as it does in Lexloom's own trials."""
    index, rules = Index.of(documents.items()), [*PublishedSearch("results").rules, *MORE]
    rankings = index.search(rewritten(QUERIES, rules, index), len(documents))
    for query, (found, scores) in zip(QUERIES, rankings, strict=True):
        expected = dict(zip(np.array(index.ids)[found], scores.tolist(), strict=True))
        assert search(query) == pytest.approx(expected, rel=1e-3), query
        assert bool(expected) == (query not in ("use", "the"))


@pytest.fixture(scope="module")
def server():
    with engines.opensearch() as server:
        yield server


def test_our_terms_are_the_english_analysers(server):
    for text in AWKWARD:
        tokens = server.call("POST", "/_analyze", {"analyzer": "english", "text": text})["tokens"]
        assert analyser("en").terms_of(text) == [x["token"] for x in tokens]


SPOKEN = (
    "L'État dell'arte d'Ankara'da Häuser Straße fiets kind niños cidades İYİ ΟΔΟΣ книгами "
    "की किताबें الكتاب ٣ talossa házak raamatud grāmatas und et de och и"
)


@pytest.mark.parametrize("language", ["pl", *STOCK])
def test_each_languages_template_analyses_as_its_stock_analyser(server, language):
    def terms(name):
        asked = {"analyzer": name, "text": SPOKEN}
        return [x["token"] for x in server.call("POST", f"/{language}/_analyze", asked)["tokens"]]

    settings = json.loads(opensearch.files([], language)["settings.json"])
    server.call("PUT", f"/{language}", {"settings": settings})
    assert terms("lexloom_typed") == terms(analyser(language).stock.name)
    assert len(terms("lexloom_typed")) == len(analyser(language).terms_of(SPOKEN))


GERMAN = [Rule("auto", "fahrzeug", 0.45, "related", "auto", 0.5)]


def test_german_rules_find_other_forms_in_a_stock_field(server):
    field = {"type": "text", "analyzer": "german"}
    files = {x: json.loads(y) for x, y in opensearch.files(GERMAN, "de").items()}
    created = {"settings": files["settings.json"], "mappings": {"properties": {"name": field}}}
    server.call("PUT", "/laden", created)
    for name in ("Fahrzeuge", "Auto", "Häuser"):
        server.call("POST", "/laden/_doc?refresh", {"name": name})
    body = {"source": files["template.json"], "params": {"field": "name", "query": "das Auto"}}
    hits = server.call("POST", "/laden/_search/template", body)["hits"]["hits"]
    assert [x["_source"]["name"] for x in hits] == ["Auto", "Fahrzeuge"]


def test_opensearch(server, documents, lexloom):
    def search(query):
        body = {"source": template | {"size": 999}, "params": {"field": "name", "query": query}}
        hits = server.call("POST", "/shop/_search/template", body)["hits"]["hits"]
        return {hit["_id"]: hit["_score"] for hit in hits}

    def load(settings):
        server.call("POST", "/shop/_close")
        server.call("PUT", "/shop/_settings", settings)
        server.call("POST", "/shop/_open?wait_for_active_shards=1")

    field = {"type": "text", "analyzer": "english"}
    server.call("PUT", "/shop", {"mappings": {"properties": {"name": field}}})
    lines = (
        x for name, text in documents.items() for x in ({"index": {"_id": name}}, {"name": text})
    )
    server.call("POST", "/shop/_bulk?refresh", "".join(f"{json.dumps(x)}\n" for x in lines))
    lexloom("export", "opensearch", "--out=out")
    load(Path("out/settings.json").read_text())
    template = json.loads(Path("out/template.json").read_text())
    assert {documents[x].split()[-1] for x in search("couch")} == {"Sofa"}
    found = search("tub")
    exact = [score for name, score in found.items() if documents[name].endswith(" Tub")]
    assert 0 < len(exact) < len(found) and sorted(found.values())[-1] in exact
    assert search('couch" } \\ {{field}}').keys() == search("couch").keys()
    assert search(" ".join(x.query for x in PublishedSearch("results").rules))  # past 1,024 clauses
    files = opensearch.files([*PublishedSearch("results").rules, *MORE], "en")
    load(files["settings.json"])
    template = json.loads(files["template.json"])
    assert_same_scores(search, documents)


def test_solr(documents, lexloom):
    def search(query):
        asked = {"q": query, "defType": "edismax", "qf": "name_txt_en", "rows": 999}
        found = server.call("GET", f"/solr/texts/select?fl=id,score&{urlencode(asked)}")
        return {x["id"]: x["score"] for x in found["response"]["docs"]}

    with engines.solr() as server:
        records = [{"id": name, "name_txt_en": text} for name, text in documents.items()]
        server.call("POST", "/solr/texts/update?commit=true", records)
        assert not search("couch")
        file = server.folder / "texts" / "conf" / "synonyms.txt"
        file.write_text(
            lexloom("export", "elasticsearch")
        )  # the stock chain takes these as they are
        server.call("GET", "/solr/admin/cores?action=RELOAD&core=texts")
        assert search("couches").keys() == search("sofa").keys() > set()
        assert search("jigsaw").keys() == search("Jig-Saw").keys()
        file.write_text(solr.synonyms([*PublishedSearch("results").rules, *MORE]))
        server.call("POST", "/solr/texts/schema", lexloom("export", "solr-field-type"))
        assert_same_scores(search, documents)
        records = [{"id": x, "name_txt_de": x} for x in ("Fahrzeuge", "Auto", "Häuser")]
        server.call("POST", "/solr/texts/update?commit=true", records)
        file.write_text(solr.synonyms(GERMAN))
        for language in ("de", "fr", "tr", "pl"):
            server.call("POST", "/solr/texts/schema", solr.field_type(language))
        found = server.call("GET", "/solr/texts/select?defType=edismax&qf=name_txt_de&q=Auto")
        assert [x["id"] for x in found["response"]["docs"]] == ["Auto", "Fahrzeuge"]


def test_meilisearch(documents, lexloom):
    def change(method, path, body):
        task = server.call(method, f"/indexes/shop/{path}", body)["taskUid"]
        while (status := server.call("GET", f"/tasks/{task}")["status"]) != "succeeded":
            assert status != "failed"
            time.sleep(0.05)

    def search(query):
        return {
            x["name"] for x in server.call("POST", "/indexes/shop/search", {"q": query})["hits"]
        }

    with engines.meilisearch() as server:
        change("POST", "documents", [{"id": x, "name": text} for x, text in documents.items()])
        assert not search("couch")
        change("PUT", "settings/synonyms", lexloom("export", "meilisearch"))
        assert search("couch") == search("sofa") > set()
