"""Documents, logs and judgements, as engines and people save them."""

import json

import pytest
from hypothesis import strategies as st

from fuzzing import for_all
from lexloom import LexloomError
from lexloom.corpus.reader import CorpusReader
from lexloom.search.analysis import analyser
from lexloom.search.inputs.documents import index_passages
from lexloom.search.inputs.judgements import read_judgements
from lexloom.search.inputs.query_log import read_log

COUNTS = {"12 volt battery": 1200, "sofa, red": 2, "couch": 1}


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="log"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "12 Volt  Battery\n" * 1200 + "sofa, red\n\nCouch\nSofa, red\n",
        "12 volt battery\t1200\nsofa, red\t2\ncouch\t1\n",
        '1200,12 volt battery\n2,"sofa, red"\n1,couch\n',
        "   1200 12 volt battery\n      2 sofa, red\n      1 couch\n",
        "# Site search\n# 2026\n\nSearch Term,Total Unique Searches,Exits\n"
        '12 volt battery,"1,200",3\n"sofa, red",2,0\ncouch,1,0\n',
        "Top searches\nClicks;Top queries;Impressions\n"
        "0;12 volt battery;1.200\n0;sofa, red;2\n1;couch;1\n",
        'Search Term,Searches\n12 volt battery,1200\n"sofa, red",2\ncouch,1\n(not set),7\n,1210\n\n'
        "Day Index,Searches\n1/1/26,5\n",
        json.dumps([{"query": x, "count": n} for x, n in COUNTS.items()], indent=1),
        "Time,User,Search text\n" + "".join(f'9:00,7,"{x}"\n' * n for x, n in COUNTS.items()),
        "Suchwort;Anzahl\n12 volt battery;1200\nsofa, red;2\ncouch;1\nTotal;1203\n",
        '{"user_query": "12 volt battery", "count": 1200}\n'
        '{"q": "sofa, red", "n": 2}\n{"text": "couch"}\n',
        "INFO path=/select params={q=12+volt+battery&rows=10} hits=0\n" * 1200
        + '1.2.3.4 "GET /find?page=1&q=sofa%2C+red HTTP/1.1"\n' * 2
        + "INFO path=/admin/ping\n" * 9000
        + "INFO path=/select params={q={!edismax}title:couch}\nINFO params={q=*:*}\n",
        'query, count\n12 volt battery, 1.2E+03\n"sofa, red", 2\ncouch, 1\n',
    ],
    ids=range(13),
)
def test_logs_in_any_layout(saved, text):
    assert list(read_log(saved(text)).items()) == list(COUNTS.items())


@pytest.mark.parametrize(
    "lines",
    [["12 volt battery", "2 x 4"], ["sofa, red", "tv, wall, mount"], ['3" nail', "#8 screw", '"a']],
)
def test_lines_that_look_like_a_table_stay_whole(saved, lines):
    assert read_log(saved("\n".join(lines))) == dict.fromkeys(lines, 1)
    assert read_log(saved("\n".join(["Query", *lines]))) == dict.fromkeys(lines, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "holds no queries"),
        ("query,count\nsofa,many\n", "line 2: the count 'many'"),
        ("2026-01-01\tanna\tsofa\n2026-01-02\tbo\ttv\n", "Name it 'query'"),
        ('{"query": "a"}\n{"what": "b"}\n', "record 2: expected"),
        ('{"query": {"match": "a"}}\n{"query": "b"}\n', "record 1: expected"),
        ("red sofa,12,3\ntv,1,1\n", "Name it 'query'"),
        ("query,count\n", "holds no queries"),
    ],
)
def test_a_faulty_log_is_refused(saved, text, message):
    with pytest.raises(LexloomError, match=message):
        read_log(saved(text))


@pytest.mark.slow
def test_any_log_is_read_or_refused(saved):
    def check(text):
        try:
            assert all(count >= 0 for count in read_log(saved(text)).values())
        except LexloomError as error:
            assert "log" in str(error)

    bits = st.sampled_from(["query", "count", "1", "sofa", '{"q": ', "}", "?q=", *'\t;,"\n\n #'])
    for_all(st.lists(bits, max_size=25).map("".join), check)


def documents_in(*files, column=None):
    reader = CorpusReader(column=column, whole=True)
    index, _ = index_passages(passage for file in files for passage in reader.read(file))
    spans = zip(index.ids, [0, *index.ends], index.ends, strict=False)
    return [(name, " ".join(index.words[x] for x in index.tokens[a:b])) for name, a, b in spans]


SOFA = {"title": "Red sofa. 2 in. legs", "about": "<p>Soft &amp; wide</p>", "url": "https://a.b/c"}
LAMP = {"title": "Lamp", "about": "", "price": "9.99"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("beir.jsonl", f"{json.dumps({'_id': 'a'} | SOFA)}\n{json.dumps({'_id': 'b'} | LAMP)}\n"),
        ("solr.json", json.dumps({"response": {"docs": [{"id": "a"} | SOFA, {"id": "b"} | LAMP]}})),
        (
            "hits.json",
            json.dumps(
                {"hits": {"hits": [{"_id": "a", "_source": SOFA}, {"_id": "b", "_source": LAMP}]}}
            ),
        ),
        (
            "bulk.ndjson",
            "\n".join(
                map(json.dumps, [{"index": {"_id": "a"}}, SOFA, {"create": {"_id": "b"}}, LAMP])
            ),
        ),
        ("shop.csv", "SKU;Title;About\na;Red sofa. 2 in. legs;Soft & wide\nb;Lamp;\n"),
    ],
)
def test_a_record_is_a_document_of_all_its_texts(saved, name, text):
    file = saved(text, name)
    assert documents_in(file) == [("a", "red sofa 2 in legs soft wide"), ("b", "lamp")]
    assert documents_in(file, column="about") == [("a", "soft wide")]


def test_nested_fields_count_and_a_blank_id_joins_nothing(saved):
    record = {
        "sku": "",
        "productId": "",
        "createdAt": "May",
        "variants": [{"name": {"text": "Red"}}],
    }
    file = saved(f"{json.dumps(record | {'body': {'text': 'Sofa'}})}\n" * 120, "a.jsonl")
    assert [text for _, text in documents_in(file)] == ["red sofa"] * 120


def test_a_field_of_a_hit_goes_by_one_name_in_every_branch(saved):
    file = saved('{"_id": "a", "_source": {"text": "It is red.", "tag": "new"}}\n' * 2, "a.jsonl")
    assert documents_in(file, column="_source.text")[0] == ("a", "it is red")
    assert next(CorpusReader(column="_source.text").read(file)).text == "It is red."


def test_a_file_is_a_document_unless_files_are_few(saved):
    files = [
        saved(f"Text number {n} starts here.\n\nIt ends here.\n", f"{n}.txt") for n in range(100)
    ]
    assert len(documents_in(*files)) == 100
    assert len(documents_in(*files[:3])) == 6


def test_a_rules_spelling_is_its_own_analysis():
    def check(text):
        assert analyser("en").as_typed(analyser("en").as_typed(text)) == analyser("en").as_typed(
            text
        )

    for_all(st.text("aS1é'’.,_- ", max_size=12), check)


def test_judgements(saved):
    queries = saved('{"_id": 1, "text": "sofa"}\n{"_id": "2", "text": "tv"}\n', "queries.jsonl")
    saved("Query-ID;Corpus-ID;Score\n1;a;2\n1;b;0\n2;a;0\n", "qrels/test.tsv")
    assert read_judgements(queries.parent) == [("sofa", {"a": 2})]
    for row, message in {"3\ta\t1": "has no '3'", "1\ta\t0.5": "whole", "1\ta\t0": "are 0"}.items():
        saved(row, "qrels.tsv")
        with pytest.raises(LexloomError, match=message):
            read_judgements(queries.parent)
