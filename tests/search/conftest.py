"""A real run on a made-up shop, with a log, a protected brand and judged queries."""

import json
import random
import re

import pytest
import yaml
from filelock import FileLock

from lexloom.cli.main import main
from lexloom.search.published import PublishedSearch
from runs import Project, wordnet_at_hand

# Each kind of product: its brands, its names and its features.
SHELVES = [
    ("Ashby|Norwood", "Sofa|Armchair", "Leather|Linen|Tufted|Reclining|Living Room"),
    ("Frostline|Arctica", "Refrigerator", "Stainless Steel|French Door|18 cu. ft.|Counter Depth"),
    ("Visiona", "Television|TV", "Smart|Wall Mount|55 in.|Flat Screen|Remote"),
    ("Aquara", "Bathtub|Tub", "Acrylic|Cast-Iron|Soaking|Left Drain|Right Drain|5 ft."),
    ("Huemaster", "Paint|Primer", "1 gal.|5 gal.|White|Gray|Interior|Exterior|Satin"),
    ("Voltek", "Drill|Jig Saw|Jigsaw", "18-Volt|Cordless|Brushless|Lithium-Ion"),
    ("Philips", "Light Bulb", "60-Watt|Dimmable|Daylight|Halogen|(2-Pack)"),
    ("Gripton", "Phillips Screw", "Zinc|Drywall|Pan Head|Coarse Thread"),
    ("Con-Tact", "Shelf Liner", "Adhesive|Clear|Vinyl|Grip"),
    ("Gripton", "Contact Cement", "Weldable|Quick Dry|1 qt."),
    ("Safeline", "Ground Fault Circuit Interrupter (GFCI) Outlet|GFCI Breaker", "20 Amp|Duplex"),
    ("Trapex", "Mouse Trap", "Steel|Reusable|Compact"),
    ("Roadmate", "Car Cover|Car Mirror", "Sedan|Vehicle|Auto|Universal"),
]
LOG = {"couch": 30, "refridgerator": 12, "cordlessdrill": 5, "18v drill": 4, "voltec drill": 3}
LOG |= {"<b>couch</b>": 2, "unicorn": 1, "white paint": 9}
JUDGED = {"couch": "Sofa", "fridge": "Refrigerator", "dril": "Drill", "primer": "Primer"}
JUDGED |= {
    "bath tub": "Bathtub|Tub",
    "mice": "Mouse",
    "halogen": "Halogen",
    "leather couch": "Leather",
}


def titles():
    lots = random.Random(0)
    for brands, names, features in SHELVES * 25:
        chosen = lots.sample(features.split("|"), 2)
        yield " ".join([lots.choice(brands.split("|")), *chosen, lots.choice(names.split("|"))])


def write_shop(folder):
    (data := folder / "data").mkdir(parents=True)
    records = [{"_id": f"d{n}", "title": x, "text": ""} for n, x in enumerate(titles())]
    queries = [{"_id": f"q{n}", "text": text} for n, text in enumerate(JUDGED)]
    for name, rows in {"corpus": records, "queries": queries}.items():
        (data / f"{name}.jsonl").write_text("".join(f"{json.dumps(x)}\n" for x in rows))
    grades = (
        f"{query['_id']}\t{record['_id']}\t1\n"
        for query in queries
        for record in records
        if re.search(JUDGED[query["text"]], record["title"])
    )
    (data / "qrels.tsv").write_text("query-id\tcorpus-id\tscore\n" + "".join(grades))
    (folder / "log.tsv").write_text("".join(f"{x}\t{n}\n" for x, n in LOG.items()) + "dril\t1\n")
    (folder / "brands.txt").write_text("Voltec\n")
    config = {
        "corpus": "data/corpus.jsonl",
        "search": {"queries": "log.tsv", "protect": "brands.txt"},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config | wordnet_at_hand()))


@pytest.fixture(scope="session")
def shop_run(shared_tmp, wordnet_tables):
    project = Project(shared_tmp / "shop")
    with FileLock(shared_tmp / "shop.lock"):
        if not (printed := project.folder / "printed.txt").exists():
            write_shop(project.folder)
            project.add_wordnet(wordnet_tables)
            printed.write_text(project.lexloom("run", "search").stdout)
    return project


@pytest.fixture
def shop(shop_run, tmp_path, monkeypatch):
    project = shop_run.copy(tmp_path / "shop")
    monkeypatch.chdir(project.folder)
    return project


@pytest.fixture
def rules(shop_run):
    return {(x.query, x.expansion): x for x in PublishedSearch(shop_run.results).rules}


@pytest.fixture
def lexloom(shop, capsys):
    def lexloom(*arguments):
        capsys.readouterr()
        main(list(map(str, arguments)))
        return capsys.readouterr().out

    return lexloom
