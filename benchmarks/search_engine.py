"""The search rules in a running OpenSearch, through the export: scores, and a query's time."""

import argparse
import http.client
import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from timing import describe_machine

from lexloom.cli.main import main as lexloom
from lexloom.files.tables import as_tsv
from lexloom.files.text import read_lines
from lexloom.search.inputs import judgements
from lexloom.search.scoring import measures

INDEX, TIMED, ROUNDS = "/lexloom-benchmark", 400, 7
Call = Callable[..., Any]


def connect(port: int) -> Call:
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def call(method: str, path: str, body: Any = "") -> Any:
        text = body if isinstance(body, str) else json.dumps(body)
        connection.request(method, path, text.encode(), {"Content-Type": "application/json"})
        if "error" in (answer := json.load(connection.getresponse())):
            raise RuntimeError(answer["error"])
        return answer

    return call


def index_documents(call: Call, data: Path) -> None:
    field = {"type": "text", "analyzer": "english"}
    call("PUT", INDEX, {"mappings": {"properties": {"text": field}}})
    lines = []
    for record in map(json.loads, read_lines(judgements.find(data, "corpus"))):
        lines += {"index": {"_id": record["_id"]}}, {"text": f"{record['title']} {record['text']}"}
    call("POST", f"{INDEX}/_bulk?refresh", "".join(f"{json.dumps(x)}\n" for x in lines))
    call("POST", f"{INDEX}/_forcemerge?max_num_segments=1")


def load_rules(call: Call, results: Path) -> dict[str, Any]:
    """Into the index as it stands. Returns the template."""
    with tempfile.TemporaryDirectory() as folder:
        lexloom(["export", "opensearch", "--results", str(results), "--out", folder])
        call("POST", f"{INDEX}/_close")
        call("PUT", f"{INDEX}/_settings", Path(folder, "settings.json").read_text())
        call("POST", f"{INDEX}/_open?wait_for_active_shards=1")
        return json.loads(Path(folder, "template.json").read_text())


def search(call: Call, template: str, query: str, size: int) -> list[str]:
    body = {
        "id": f"{INDEX[1:]}-{template}",
        "params": {"field": "text", "query": query, "size": size},
    }
    return [hit["_id"] for hit in call("POST", f"{INDEX}/_search/template", body)["hits"]["hits"]]


def query_phase(call: Call) -> float:
    """The seconds that the engine has spent so far on finding and scoring documents."""
    return call("GET", f"{INDEX}/_stats")["_all"]["total"]["search"]["query_time_in_millis"] / 1000


def compare(call: Call, data: Path, results: Path) -> None:
    plain = {"query": "{{query}}"}
    templates = {
        "BM25": {"query": {"match": {"{{field}}": plain}}},
        "fuzziness": {"query": {"match": {"{{field}}": plain | {"fuzziness": "AUTO"}}}},
        "best": load_rules(call, results),
    }
    for name, source in templates.items():
        script = {"lang": "mustache", "source": source | {"size": "{{size}}", "_source": False}}
        call("PUT", f"/_scripts/{INDEX[1:]}-{name}", {"script": script})
    judged, scores = judgements.read_judgements(data), {}
    for name in templates:
        found = []
        for query, _ in judged:
            try:
                found.append(search(call, name, query, 100))
            except RuntimeError:
                if name != "fuzziness":  # on a long query, that passes the limit of clauses
                    raise
                found.append(search(call, "BM25", query, 100))
        scores[name] = measures.measure(judged, found)
    print(as_tsv(measures.headline(*measures.tables(scores))))
    times = {"BM25": [], "best": []}
    for name in [*times] * ROUNDS:
        start = time.perf_counter(), query_phase(call)
        for n in range(TIMED):
            search(call, name, judged[n * 7 % len(judged)].query, 10)
        times[name].append(np.subtract((time.perf_counter(), query_phase(call)), start) / TIMED)
    before, after = (1000 * np.median(x, 0) for x in times.values())
    for part, old, new in zip(("A request", "Its query phase"), before, after, strict=True):
        print(f"{part} takes {new:.2f} ms against {old:.2f}: {new / old:.2f} times.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a collection in BEIR's layout")
    parser.add_argument("results", type=Path, help="a finished run of search on its documents")
    parser.add_argument("--port", type=int, required=True, help="of an OpenSearch on this machine")
    options = parser.parse_args()
    print(describe_machine())
    index_documents(call := connect(options.port), options.data)
    try:
        compare(call, options.data, options.results)
    finally:
        call("DELETE", INDEX)


if __name__ == "__main__":
    main()
